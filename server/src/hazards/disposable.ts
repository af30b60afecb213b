import type { Word } from '../shell/invocation';
import { lists } from '../shell/words';

const FOLDERS =
  'tmp temp .tmp .temp cache .cache caches node_modules dist build _build out .output target obj coverage .nyc_output ' +
  'htmlcov .next .nuxt .svelte-kit .turbo .vite .parcel-cache .astro .docusaurus .angular .expo _site __pycache__ ' +
  '.venv venv .tox .gradle .terraform .dart_tool deriveddata pods vendor test-results playwright-report cdk.out ' +
  '.aws-sam .build storybook-static';
const NAME =
  /\.(?:log|tmp|temp|pyc|pyo|o|class|egg-info|tsbuildinfo|orig|rej|swp|pid|lock|lock\.d|ds_store)$|[_.-](?:cache|tmp)$|^te?mp[_.*-]|^\$\w+\.bak$/;
const TEMPORARY_VARIABLE = /^\$(?:\(mktemp|\{?(?:env:)?\w{0,40}(?:te?mp(?!l)|cache|scratch|(?:build|dist)_?dir))/;

/** Whether a path is temporary, a cache or build output, so that deleting it loses no work. */
export function isDisposable({ value }: Word, folder?: Word): boolean {
  const isRelative = !/^[/~$]/.test(value);
  const path = (folder && isRelative ? `${folder.value}/${value}` : value).toLowerCase();
  const segments = path.split(/[/\\]/);
  // Only what follows the last `..` says where the path ends up.
  const tail = segments.slice(segments.lastIndexOf('..') + 1);
  return (
    (path.startsWith('/var/folders/') && tail.length === segments.length) ||
    tail.some((name) => lists(FOLDERS, name.replace(/\*$/, '')) || NAME.test(name) || TEMPORARY_VARIABLE.test(name))
  );
}
