import type { Examples } from '../hazard';

export default {
  'git-push-force': {
    matches: [
      'git push --force origin main',
      'git push -uf origin main',
      'git push origin +main',
      'git push --force-with-lease=main',
    ],
    passes: ['git push origin main', 'git push -fn', 'git push --follow-tags'],
  },
  'git-push-delete': {
    matches: ['git push origin --delete topic', 'git push origin :topic'],
    passes: ['git push origin HEAD:topic'],
  },
  'git-push': {
    matches: ['git push', 'git -C app push -u origin HEAD', 'git subtree push --prefix site origin pages'],
    passes: ['git push --dry-run', 'git stash push', 'git --no-pager branch push'],
  },
  'git-reset-hard': {
    matches: ['git reset --hard origin/main', 'git reset HEAD~1 --hard'],
    passes: ['git reset --soft HEAD~1', 'git reset HEAD notes.md'],
  },
  'git-clean': { matches: ['git clean -fdx', 'git clean -d --force'], passes: ['git clean -fdn', 'git clean -n'] },
  'git-checkout-discard': {
    matches: ['git checkout -- .', 'git checkout .', 'git checkout HEAD -- src', 'git switch --discard-changes main'],
    passes: ['git checkout main', 'git checkout -b topic', 'git checkout --theirs -- lock.json'],
  },
  'git-restore': {
    matches: ['git restore .', 'git restore --staged --worktree src'],
    passes: ['git restore --staged .'],
  },
  'git-branch-force-delete': {
    matches: ['git branch -D topic', 'git branch --delete --force topic'],
    passes: ['git branch -d topic'],
  },
  'git-stash-drop': {
    matches: ['git stash drop', 'git stash clear'],
    passes: ['git stash pop', 'git stash push -m drop'],
  },
  'git-worktree-force-remove': {
    matches: ['git worktree remove --force ../topic'],
    passes: ['git worktree remove ../topic'],
  },
  'git-rewrite-history': {
    matches: ['git filter-repo --path secrets --invert-paths'],
    passes: ['git filter-repo --analyze'],
  },
  'git-expire-history': {
    matches: ['git reflog expire --expire=now --all', 'git gc --prune=now'],
    passes: ['git reflog', 'git gc'],
  },
  'jj-git-push': { matches: ['jj git push --bookmark main'], passes: ['jj git fetch'] },
  'graphite-submit': { matches: ['gt submit --stack'], passes: ['gt log'] },
  'hg-push': { matches: ['hg push'], passes: ['hg outgoing'] },
} satisfies Examples;
