# Written by `flowcheck import`, which will overwrite it.
# Put corrections in a flow file of your own that lists this one under `include`.
# Release: flowcheck 0.1.0
# 0 findings of `flowcheck check` cannot be expressed in this flow.
version: 1
start: shelfNav

screens:
  shelfNav:
    code: "Main.storyboard:5"
    stack: shelf

  shelf:
    code: "ShelfViewController.swift:3"
    embeds: [banner]
    transitions:
      didSelectRowToBook: { push: book, code: "ShelfViewController.swift:5" }
      didSelectRowToTerms: { push: terms, code: "ShelfViewController.swift:6" }
      tapAccount: { present: account, code: "Main.storyboard:14" }

  banner:
    code: "Main.storyboard:20"

  account:
    code: "Account.storyboard:5"
    modal: { style: fullScreen }
    transitions:
      tapDone: { steps: dismiss, code: "Account.storyboard:8" }

  book:
    code: "Main.storyboard:21"

  terms:
    code: "Main.storyboard:25"
