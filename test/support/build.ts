// Vitest's global set-up: tests run the real bundles, built afresh.
import { execFileSync } from 'node:child_process';

export default function build() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
