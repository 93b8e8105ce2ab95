// expect: invalid-close
import SwiftUI

@main struct TheApp: App {
  var body: some Scene {
    WindowGroup {
      Home()
    }
  }
}

struct Next: View {
  var body: some View {
    Text("Next")
  }
}

class R: ObservableObject {
  @Published var p = NavigationPath()
}

struct Home: View {
  @StateObject var r = R()
  var body: some View {
    NavigationStack(path: $r.p) {
      Button("x") {
        r.p.append(1)
      }.navigationDestination(for: Int.self) { _ in
        Button("back") {
          r.p.removeLast(2)  // here
        }
      }
    }
  }
}
