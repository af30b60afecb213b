- id: skillgate
  name: skillgate
  description: Check Claude Code skills, and the hooks and settings that guard them.
  entry: skillgate check --no-user-settings
  # The repository holds no build, so the hook uses the installed command.
  language: system
  files: (?i)(^|/)(\.claude|\.claude-plugin|skills|commands|hooks)/|(^|/)(SKILL\.md|skillgate\.json)$
  # A changed hook or setting can uncover a command in a skill that is not part of the commit.
  pass_filenames: false
