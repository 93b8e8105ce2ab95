import AppSource
import Testing

struct EntryPointTests {
  @Test(arguments: [
    ("Start.swift", "@main struct Shop: App {}"), ("main.swift", "import UIKit\nUIApplicationMain(0, nil, nil, nil)"),
    ("Start.swift", "@UIApplicationMain class Shop: UIApplicationDelegate {}"),
    ("Start.swift", "class AppDelegate: UIApplicationDelegate {}"),
    ("Start.swift", "class SceneDelegate: UIWindowSceneDelegate {}"),
  ]) func eachEntryPointIsAProduct(name: String, code: String) throws {
    let tree = try Repository([
      "Shop/Launch/" + name: code, "Shop/Home.swift": "struct Home {}",
      "Shop/Info.plist": "{ UIMainStoryboardFile = A; }",
      "Demo/Start.swift": "@main struct Demo: App {}", "Demo/Home.swift": "struct Home {}", "Common/A.swift": "",
    ]).read()
    let expected = [
      ["Demo/Home.swift", "Demo/Start.swift", "Common/A.swift"],
      ["Shop/Home.swift", "Shop/Launch/" + name, "Common/A.swift"],
    ]
    #expect(Set(tree.products.map(\.paths)) == Set(expected) && tree.skipped.isEmpty)
    #expect(
      tree.products.allSatisfy { ($0.launch.storyboard == nil) == ($0.name == "Demo") && !$0.isDeviceFamilyKnown })
  }

  @Test func aProductGetsTheFilesOfAnotherThatItRefersTo() throws {
    let tree = try Repository([
      "Shop/Start.swift": "@main struct Shop: App { let cart = Cart(); let home = Home() }",
      "Shop/Home.swift": "struct Home {}", "Cart/Example/Start.swift": "@main struct Example: App {}",
      "Cart/Example/Home.swift": "struct Home {}", "Cart/Sources/Cart.swift": "struct Cart { func go() { alert() } }",
      "Cart/Sources/Cart+Pay.swift": "extension Cart {}",
      "Cart/Sources/View.swift": "extension View { func alert() {} }",
    ]).read()
    let referenced = ["Cart+Pay", "Cart", "View"].map { "Cart/Sources/\($0).swift" }
    #expect(tree.pathsByProduct["Shop"] == ["Shop/Home.swift", "Shop/Start.swift"] + referenced)
  }

  @Test func widgetsAreExtensionsAndToolsAndAdaptorsAreNoProducts() throws {
    let tree = try Repository([
      "App/Start.swift": "@main struct Shop: App { @UIApplicationDelegateAdaptor(AppDelegate.self) var delegate }",
      "Core/AppDelegate.swift": "class AppDelegate: UIApplicationDelegate {}", "Scripts/main.swift": "print(1)",
      "Core/Comment.swift": "// @main\n#if os(macOS)\n@main struct Mac: App {}\n#endif",
      "Widgets/Start.swift": "@main struct Widgets: WidgetBundle {}",
    ]).read()
    #expect(tree.products.map(\.name) == ["Shop", "Widgets"] && tree.products.map(\.isExtension) == [false, true])
  }

  @Test func eachAppInAPackageIsAProduct() throws {
    let tree = try Repository([
      "Package.swift": """
      import PackageDescription
      let package = Package(targets: [.executableTarget(name: "A"), .target(name: "B"), .target(name: "Kit")])
      """,
      "Sources/A/A.swift": "import SwiftUI\n@main struct A: App {}", "Sources/B/B.swift": "@main struct B: App {}",
      "Sources/Kit/Kit.swift": "",
    ]).read()
    #expect(tree.products.map { $0.modules.map(\.name) } == [["A", "Kit"], ["B", "Kit"]])
  }

  @Test(arguments: [
    ("StopwatchKit", true), ("Stopwatch App", true), ("MacOSStyle", true), ("tvOS Remote", true), ("iOS+macOS", true),
    ("macOS", false), ("Radios-macOS", false), ("Studios Watch App", false), ("Shop WatchKit Extension", false),
  ]) func aPlatformIsAWholeWordOfADirectoryName(directory: String, isRead: Bool) throws {
    let tree = try Repository([directory + "/A.swift": "import SwiftUI", "B.swift": ""]).read()
    #expect(tree.paths.count == (isRead ? 2 : 1))
  }
}
