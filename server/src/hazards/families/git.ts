import type { Family } from '../hazard';

export const GIT: Family = {
  programs: {
    git: {
      valued:
        '-C -c --git-dir --work-tree --namespace -o --push-option --repo -m --message -b -B -e --exclude --source',
      switches: '-p -P --paginate --bare --literal-pathspecs -q --quiet -v --verbose -f --force -u',
      shortest: { '--hard': '--ha', '--force': '--fo', '--delete': '--de', '--mirror': '--mi' },
    },
  },
  hazards: [
    {
      id: 'git-push-force',
      kind: 'push',
      forms: ['git push -f|--force|--force-with-lease|--mirror', 'git push ** +*'],
      dryRun: '-n --dry-run',
      graverThan: 'git-push',
      label: 'git push --force',
      loses: "Commits on the remote branch are overwritten, including other people's.",
    },
    {
      id: 'git-push-delete',
      kind: 'push',
      forms: ['git push --delete|-d|--prune', 'git push ** :*'],
      dryRun: '-n --dry-run',
      graverThan: 'git-push',
      label: 'git push --delete',
      loses: 'The branch or tag is removed from the remote for everyone.',
    },
    {
      id: 'git-push',
      kind: 'push',
      forms: ['git push', 'git subtree push'],
      dryRun: '-n --dry-run',
      loses: 'The commits reach the remote, where others and CI act on them at once.',
    },
    {
      id: 'git-reset-hard',
      kind: 'discard',
      forms: ['git reset --hard'],
      loses: 'Uncommitted changes are lost, and later commits leave the branch.',
    },
    {
      id: 'git-clean',
      kind: 'discard',
      forms: ['git clean -f|--force'],
      dryRun: '-n --dry-run',
      loses: 'Untracked files are deleted, and git has no copy of them.',
    },
    {
      id: 'git-checkout-discard',
      kind: 'discard',
      forms: [
        'git checkout -- !--ours|--theirs',
        'git checkout ** . !--ours|--theirs',
        'git checkout|switch -f|--force|--discard-changes',
      ],
      loses: 'Uncommitted changes to the files are lost.',
    },
    {
      id: 'git-restore',
      kind: 'discard',
      forms: ['git restore * !--staged|-S|--ours|--theirs', 'git restore --worktree|-W'],
      loses: 'Uncommitted changes to the files are lost.',
    },
    {
      id: 'git-branch-force-delete',
      kind: 'discard',
      forms: ['git branch -D', 'git branch -d|--delete -f|--force'],
      loses: 'Commits that only this branch has are lost.',
    },
    { id: 'git-stash-drop', kind: 'discard', forms: ['git stash drop|clear'], loses: 'The stashed changes are lost.' },
    {
      id: 'git-worktree-force-remove',
      kind: 'discard',
      forms: ['git worktree remove --force|-f'],
      loses: 'Uncommitted changes in the worktree are lost.',
    },
    {
      id: 'git-rewrite-history',
      kind: 'discard',
      forms: ['git filter-branch|filter-repo !--analyze'],
      dryRun: '--dry-run',
      loses: 'Every affected commit is replaced, and the old history is hard to get back.',
    },
    {
      id: 'git-expire-history',
      kind: 'discard',
      forms: ['git reflog expire|delete', 'git gc --prune=now|--prune=all'],
      dryRun: '-n --dry-run',
      loses: 'Commits that no branch holds can no longer be recovered.',
    },
    {
      id: 'jj-git-push',
      kind: 'push',
      forms: ['jj git push'],
      dryRun: '--dry-run',
      loses: 'The changes reach the remote, and may replace what was there.',
    },
    {
      id: 'graphite-submit',
      kind: 'push',
      forms: ['gt submit|merge'],
      dryRun: '--dry-run',
      loses: "The stack's branches are force-pushed or merged.",
    },
    { id: 'hg-push', kind: 'push', forms: ['hg push'], loses: 'The changesets reach the remote and become public.' },
  ],
};
