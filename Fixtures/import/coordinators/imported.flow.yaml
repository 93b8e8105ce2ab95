# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
# 1 finding of `flowcheck check` cannot be expressed in this flow (1 retention-leak).
version: 1
start: tripsNav

screens:
  tripsNav:
    code: "App.swift:15"
    stack: trips

  trips:
    code: "App.swift:67"
    transitions:
      book: { present: booking, code: "App.swift:32" }
      rate: { present: rating, code: "App.swift:39" }

  booking:
    code: "App.swift:75"
    transitions:
      done: { steps: dismiss, code: "App.swift:28" }

  rating:
    code: "App.swift:81"
