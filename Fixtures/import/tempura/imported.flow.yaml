# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
# 1 finding of `flowcheck check` cannot be expressed in this flow (1 duplicate-dispatch).
version: 1
start: inbox

screens:
  inbox:
    code: "Screens.swift:3"
    transitions:
      didTapWrite: { present: draft, dispatch: async, code: "Logic.swift:14" }  # `flowcheck check` reports duplicate-dispatch at this call

  draft:
    code: "Screens.swift:9"
    transitions:
      didTapCancel: { present: discardTheDraftAlert, code: "Navigation.swift:38" }
      didTapSend: { steps: dismiss, code: "Screens.swift:11" }

  discardTheDraftAlert:
    code: "Navigation.swift:34"
    alert: { title: "Discard the draft?" }
    transitions:
      Keep: { steps: none, code: "Navigation.swift:36" }
      Discard: { steps: dismiss, code: "Logic.swift:24" }
