import type { Effect } from './line';

const SECRET_NAME = String.raw`(?:[A-Z][A-Z\d_]{0,60}_)?(?:TOKEN|SECRET|[A-Z]{0,10}PASSWORD|PASSWD|CREDENTIALS?|(?:API|PRIVATE|ACCESS|SECRET)_?KEY|(?<=_)(?:KEY|PAT))(?:_[A-Z\d_]{1,30})?\b`;
const READS_VARIABLE = String.raw`(?:\$\{?(?:env:)?|\b(?:environ(?:\.get)?|getenv|env(?:\.get)?)[.[(]\s{0,8}["'\x60]?)`;
const SECRET_FILE = String.raw`(?<![\w)\]])\.(?:ssh|aws|gnupg|kube|azure|netrc|npmrc|pypirc|pgpass|git-credentials|credentials\.json|docker/config|config/(?:gh|gcloud)|env(?!\.(?:example|sample|template)))\b|\bid_(?:rsa|ed25519|ecdsa)\b|/etc/shadow\b|\bKeychains\b`;
const SECRET = new RegExp(`${READS_VARIABLE}${SECRET_NAME}|${SECRET_FILE}`, 'g');
const HOME =
  /(?<![\w/.~=-])~\/|=~\/[.\w]|\$\{?(?:env:)?(?:HOME|USERPROFILE)\b|["'.](?:HOME|USERPROFILE)\b|\b(?:homedir|expanduser|Path\.home)\(|(?<![\w.])\/(?:home|Users)\/\w/g;

/** Where code in any language names a secret or the home folder. */
export function privateReads(code: string): Effect[] {
  return [
    ...Array.from(code.matchAll(SECRET), ({ index }) => ({ mark: 'secrets', offset: index }) as const),
    ...Array.from(code.matchAll(HOME), ({ index }) => ({ mark: 'home', offset: index }) as const),
  ];
}
