# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
# 2 findings of `flowcheck check` cannot be expressed in this flow (1 blocked-present, 1 unanchored-popover).
version: 1
start: tabBar

screens:
  tabBar:
    code: "App.swift:7"
    tabs: [plantsNav, help]

  plantsNav:
    code: "App.swift:8"
    stack: plants

  help:
    code: "App.swift:42"
    transitions:
      more: { push: tip, code: "App.swift:45" }
      viewDidLoad: { present: tip, code: "App.swift:43" }  # `flowcheck check` reports blocked-present at this call

  plants:
    code: "App.swift:15"
    transitions:
      add: { present: editorNav, code: "App.swift:23" }
      didSelectRow: { push: plant, code: "App.swift:27" }

  tip:
    code: "App.swift:48"

  editorNav:
    code: "App.swift:21"
    stack: editor
    modal: { style: fullScreen }

  plant:
    code: "App.swift:31"
    transitions:
      remove: { present: removeItSheet, code: "App.swift:36" }  # `flowcheck check` reports unanchored-popover at this call

  editor:
    code: "App.swift:40"

  removeItSheet:
    code: "App.swift:33"
    alert: { title: "Remove \"it\"?", style: actionSheet }
    transitions:
      "No": { steps: none, code: "App.swift:34" }
      "Yes": { steps: dismiss, code: "App.swift:35" }
