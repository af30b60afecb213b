import type { Family } from '../hazard';

export const PUBLISHING: Family = {
  programs: {
    npm: {
      valued: '-w --workspace --prefix --registry --tag --access --otp',
      switches: '-g -s --silent --workspaces',
      shortest: { publish: 'pu', unpublish: 'unp', deprecate: 'dep' },
      dryRun: '--dry-run',
    },
    pnpm: { valued: '--filter -F -C --dir --tag --access', switches: '-r --recursive -w', dryRun: '--dry-run' },
    bun: { dryRun: '--dry-run' },
    cargo: { valued: '-p --package -F -Z -j', dryRun: '--dry-run -n' },
    mvn: { aliases: 'mvnw', wholeFlags: true, valued: '-pl -f -s' },
    gradle: {
      aliases: 'gradlew gradlew.bat',
      valued: '-x --exclude-task -p -P -D -I -g -b -c',
      dryRun: '--dry-run -m',
    },
    'semantic-release': { switches: '--noop --strict -v' },
    'Publish-Module': { aliases: 'Publish-Script Publish-PSResource', wholeFlags: true, dryRun: '-whatif' },
  },
  hazards: [
    {
      id: 'npm-publish',
      kind: 'publish',
      forms: [
        'npm publish',
        'pnpm publish',
        'yarn publish',
        'yarn npm publish !--dry-run',
        'yarn workspace * publish',
        'yarn workspaces ** npm publish !--dry-run',
        'bun publish',
      ],
      loses: 'The version becomes public, and its number can never be used again.',
    },
    {
      id: 'npm-unpublish',
      kind: 'publish',
      forms: ['npm unpublish', 'pnpm unpublish'],
      loses: 'The version disappears, and installs that depend on it break.',
    },
    {
      id: 'npm-retag',
      kind: 'publish',
      forms: ['npm deprecate', 'npm dist-tag|dist-tags add|rm'],
      // `dist-tag` ignores `--dry-run`.
      dryRun: '',
      loses: 'What users install, or are warned about, changes at once.',
    },
    {
      id: 'changeset-publish',
      kind: 'publish',
      forms: ['changeset publish', 'lerna publish'],
      loses: 'Every changed package is published, and its version can never be used again.',
    },
    {
      id: 'release-tool',
      kind: 'publish',
      forms: [
        // Two tools have this name. The one for Node has no subcommands, and ignores `--noop`.
        'semantic-release !version|publish|changelog|generate-config|--version',
        'semantic-release version|publish !--noop|--no-push|--print|--print-tag|--print-last-released',
        'release-it !--release-version|--changelog|--version',
        'goreleaser release !--snapshot',
      ],
      dryRun: '--dry-run -d',
      loses: 'The tool tags, pushes and publishes a release in one go.',
    },
    {
      id: 'jsr-publish',
      kind: 'publish',
      forms: ['deno publish', 'jsr publish'],
      dryRun: '--dry-run',
      loses: 'The version becomes public, and its number can never be used again.',
    },
    {
      id: 'pypi-publish',
      kind: 'publish',
      forms: [
        'twine upload',
        'poetry publish !--dry-run',
        'uv publish !--dry-run',
        'hatch publish',
        'flit publish',
        'pdm publish',
        'maturin publish|upload',
      ],
      loses: 'The version becomes public, and its number can never be used again.',
    },
    {
      id: 'cargo-publish',
      kind: 'publish',
      forms: ['cargo publish', 'cargo release --execute|-x'],
      loses: 'The version becomes public, and its number can never be used again.',
    },
    {
      id: 'cargo-yank',
      kind: 'publish',
      forms: ['cargo yank !--undo'],
      loses: 'New projects can no longer depend on the version.',
    },
    {
      id: 'gem-push',
      kind: 'publish',
      forms: ['gem push'],
      loses: 'The version becomes public, and its number can never be used again.',
    },
    {
      id: 'gem-yank',
      kind: 'publish',
      forms: ['gem yank'],
      loses: 'The version disappears, and installs that depend on it break.',
    },
    {
      id: 'maven-deploy',
      kind: 'publish',
      forms: ['mvn ** deploy|deploy:*|release:perform'],
      loses: 'The artifacts reach the repository, where a release cannot be replaced.',
    },
    {
      id: 'gradle-publish',
      kind: 'publish',
      forms: ['gradle ** publish*|*:publish'],
      when: ({ operands }) =>
        operands.some(
          ({ value, resolved }) => !resolved || (value.includes('publish') && !value.endsWith('MavenLocal')),
        ),
      loses: 'The artifacts reach the repository, where a release cannot be replaced.',
    },
    {
      id: 'nuget-push',
      kind: 'publish',
      forms: ['dotnet nuget push|delete', 'nuget push|delete', 'choco push'],
      loses: "The package's listing changes, and a version can never be used again.",
    },
    {
      id: 'hex-publish',
      kind: 'publish',
      forms: ['mix hex.publish'],
      dryRun: '--dry-run',
      loses: 'The version becomes public, and can be withdrawn only briefly.',
    },
    {
      id: 'pub-publish',
      kind: 'publish',
      forms: ['dart pub publish', 'flutter pub publish'],
      dryRun: '--dry-run -n',
      loses: 'The version becomes public, and its number can never be used again.',
    },
    {
      id: 'cocoapods-push',
      kind: 'publish',
      forms: ['pod trunk|repo push'],
      loses: 'The version becomes public, and its number can never be used again.',
    },
    {
      id: 'extension-publish',
      kind: 'publish',
      forms: ['vsce publish|unpublish', 'ovsx publish'],
      loses: "The marketplace changes, and users' editors update on their own.",
    },
    {
      id: 'powershell-gallery-publish',
      kind: 'publish',
      forms: ['Publish-Module'],
      loses: 'The version becomes public, and its number can never be used again.',
    },
  ],
};
