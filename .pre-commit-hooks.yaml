# These two lint the whole repository on every commit: an included file may have any name, and pre-commit does not
# tell a hook of deleted files. They are verbose because pre-commit otherwise hides warnings.
- id: flowcheck
  name: flowcheck
  description: Verifies the app's navigation flows, with a flowcheck that pre-commit builds.
  language: swift
  entry: flowcheck lint
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
- id: flowcheck-system
  name: flowcheck
  description: Verifies the app's navigation flows, with the flowcheck on your PATH.
  language: system
  entry: flowcheck lint
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

# These two check the app's source, and refuse only what the commit adds. `args: []` makes them report everything.
- id: flowcheck-check
  name: flowcheck check
  description: Finds the navigation bugs that a commit adds to the app's source, with a flowcheck that pre-commit builds.
  language: swift
  entry: flowcheck check
  args: [--staged]
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
- id: flowcheck-check-system
  name: flowcheck check
  description: Finds the navigation bugs that a commit adds to the app's source, with the flowcheck on your PATH.
  language: system
  entry: flowcheck check
  args: [--staged]
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
