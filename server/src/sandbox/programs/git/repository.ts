import { posix } from 'node:path';
import { type Process, unsupported } from '../../simulation';

/** What the plain files under `.git` tell. Objects and the index are not read. */
export class Repository {
  readonly folder: string;

  constructor(
    readonly root: string,
    private readonly process: Process,
  ) {
    this.folder = posix.join(root, '.git');
    const { files } = process.simulation;
    const isPlain = files.stat(this.folder)?.kind === 'folder' && !files.stat(`${this.folder}/reftable`);
    if (!isPlain || !this.text(`${this.folder}/HEAD`)) unsupported(process);
  }

  /** The full name that a symbolic reference leads to. */
  target(reference: string): string | undefined {
    return /^ref: (.+)/.exec(this.text(`${this.folder}/${reference}`))?.[1];
  }

  /** Undefined while HEAD is detached. */
  get branch(): string | undefined {
    return this.target('HEAD')?.replace(/^refs\/heads\//, '');
  }

  commit(reference: string): string | undefined {
    const name = this.target(reference) ?? reference;
    const line =
      this.text(`${this.folder}/${name}`) ||
      this.text(`${this.folder}/packed-refs`)
        .split('\n')
        .find((packed) => packed.endsWith(` ${name}`));
    return /^[\da-f]{40,}/.exec(line ?? '')?.[0];
  }

  /** From the repository's own file. */
  ownSetting(key: string): string | undefined {
    return this.settingIn(`${this.folder}/config`, key);
  }

  /** A simulation may not read the user's file, so it ends here if there is one and the answer could lie in it. */
  setting(key: string): string | undefined {
    const { HOME = '' } = this.process.env;
    const paths = [`${this.folder}/config`, `${HOME}/.gitconfig`, `${HOME}/.config/git/config`, '/etc/gitconfig'];
    return paths.reduce<string | undefined>((found, path) => found ?? this.settingIn(path, key), undefined);
  }

  get hasRemotes(): boolean {
    return /^\s*\[remote /m.test(this.text(`${this.folder}/config`));
  }

  private settingIn(path: string, key: string): string | undefined {
    const wanted = key.replace(/^[^.]+|[^.]+$/g, (part) => part.toLowerCase());
    let section = '';
    let found: string | undefined;
    for (const line of this.text(path).split('\n')) {
      const [, header, subsection] = /^\s*\[([\w.-]+)(?: "(.*)")?\]/.exec(line) ?? [];
      if (header) section = [header.toLowerCase(), subsection ?? []].flat().join('.');
      if (section.startsWith('include')) unsupported(this.process);
      const [, name, value] = /^\s*([\w-]+)\s*(?:=\s*(.*?))?\s*$/.exec(line) ?? [];
      if (`${section}.${name?.toLowerCase()}` !== wanted) continue;
      found = value === undefined || /["\\#;]/.test(value) ? unsupported(this.process) : value;
    }
    return found;
  }

  private text(path: string): string {
    const { files } = this.process.simulation;
    return files.stat(path)?.kind === 'file' ? files.read(path).toString() : '';
  }
}
