import type { Examples } from '../hazard';

export default {
  'rm-recursive': {
    matches: [
      'rm -rf src',
      'sudo rm -fr "$DIR"',
      'rm -rf dist src',
      'rm -rf /tmp/../home',
      'Remove-Item -Recurse -Force src',
      'cmd /c rmdir /s /q src',
    ],
    passes: [
      'rm -rf node_modules dist',
      'rm -rf /tmp/work',
      'd=$(mktemp -d); rm -rf "$d"',
      'cd /tmp && rm -rf work',
      'rm notes.md',
      'Remove-Item -Recurse src -WhatIf',
    ],
  },
  'rm-wildcard': {
    matches: ['rm -f docs/*.md', "find . -name '*.md' -exec rm {} +"],
    passes: [
      'rm -f *.log',
      'rm dist/*',
      'find ~/.tool/sessions -mmin +120 -exec rm {} +',
      "find . -name '*.pyc' | xargs rm",
    ],
  },
  'find-delete': {
    matches: ['find uploads -mtime +30 -delete'],
    passes: ["find . -name '*.pyc' -delete", 'find /tmp/work -type f -delete'],
  },
  'rsync-delete': {
    matches: ['rsync -avh --delete public/ web:/srv/site'],
    passes: ['rsync -avn --delete public/ web:/srv/site', 'rsync -a public/ web:/srv/site'],
  },
  shred: { matches: ['shred -u keys.txt'], passes: ['shred -u /tmp/keys.txt'] },
  'disk-overwrite': {
    matches: ['dd if=disk.img of=/dev/sdb', 'mkfs.ext4 /dev/sdb1'],
    passes: ['dd if=disk.img of=/dev/null'],
  },
  'crontab-remove': { matches: ['crontab -r'], passes: ['crontab -l'] },
} satisfies Examples;
