import SwiftUI

enum Route: Hashable { case account }

@Observable final class Router {
  var path: [Route] = []
  func push(_ route: Route) { path.append(route) }
}

@main struct Shop: App {
  var body: some Scene { WindowGroup { Home() } }
}

struct Home: View {
  @State private var router = Router()
  @State private var showsSettings = false

  var body: some View {
    NavigationStack(path: $router.path) {
      Button("Settings") { showsSettings = true }
        .navigationDestination(for: Route.self) { _ in Account() }
    }
    .sheet(isPresented: $showsSettings) { SettingsSheet() }
    .environment(router)
  }
}

struct Account: View {
  var body: some View { Button("Orders") {} }
}

struct SettingsSheet: View {
  @Environment(Router.self) private var router

  var body: some View {
    Button("Account") { router.push(.account) }
    Button("Profile") { router.push(.account) }
  }
}
