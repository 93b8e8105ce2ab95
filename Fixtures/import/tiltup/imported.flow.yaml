# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
# 2 findings of `flowcheck check` cannot be expressed in this flow (1 retain-cycle, 1 retention-leak).
version: 1
start: jobsNav

screens:
  jobsNav:
    code: "App.swift:7"
    stack: jobs

  jobs:
    code: "App.swift:50"
    transitions:
      sign: { present: signatureNav, code: "App.swift:24" }

  signatureNav:
    code: "App.swift:21"
    stack: signature
    modal: { style: pageSheet }

  signature:
    code: "App.swift:56"
    transitions:
      accept: { steps: dismiss, code: "App.swift:22" }
