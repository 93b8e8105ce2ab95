# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
version: 1
start: jobsNav

screens:
  jobsNav:
    code: "App.swift:7"
    stack: jobs

  jobs:
    code: "App.swift:50"
    transitions:
      sign: { present: signatureNav, code: "App.swift:53" }

  signatureNav:
    code: "App.swift:53"
    stack: signature
    modal: { style: pageSheet }

  signature:
    code: "App.swift:56"
    transitions:
      accept: { steps: dismiss, from: jobsNav, releases: signatureCoordinator, code: "App.swift:59" }

coordinators:
  jobsCoordinator:
    code: "App.swift:13"
    retainedBy: jobs
    releasedOn: [pop, back]

  signatureCoordinator:
    code: "App.swift:28"
    retainedBy: signature
    releasedOn: [pop, back]

references:
  coordinatorObservers: [signatureCoordinator]
  signatureCoordinator: [signatureViewModel]
  signatureViewModel: [coordinatorObservers]
