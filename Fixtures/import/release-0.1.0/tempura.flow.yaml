# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
version: 1
start: inbox

handlers:
  show:
    inbox: root

screens:
  inbox:
    code: "Screens.swift:3"
    handlers:
      show:
        draft: present
    transitions:
      didTapWrite: { show: draft, code: "Screens.swift:5" }

  draft:
    code: "Screens.swift:9"
    handlers:
      show:
        alert: { present: discardTheDraftAlert }
      hide:
        draft: dismiss
    transitions:
      didTapCancel: { show: alert, code: "Screens.swift:12" }
      didTapSend: { hide: draft, code: "Screens.swift:11" }

  discardTheDraftAlert:
    code: "Navigation.swift:34"
    alert: { title: "Discard the draft?" }
    transitions:
      Keep: { steps: none, code: "Navigation.swift:36" }
      Discard: { hide: draft, code: "Screens.swift:12" }
