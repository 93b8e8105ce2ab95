# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
# 1 finding of `flowcheck check` cannot be expressed in this flow (1 reused-instance).
version: 1
start: questionNav

screens:
  questionNav:
    code: "App.swift:8"
    stack: question

  question:
    code: "App.swift:28"
    transitions:
      answer: { push: score, code: "App.swift:16" }

  score:
    code: "App.swift:34"
    transitions:
      again: { push: question, code: "App.swift:23" }  # `flowcheck check` reports reused-instance at this call
      review: { steps: pop, code: "App.swift:22" }
