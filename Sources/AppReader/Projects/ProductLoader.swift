import AppSource

/// Reads the files of each product, and then those of the modules that they turn out to need.
struct ProductLoader {
  private let plan: BuildPlan
  private let inventory: Inventory
  private let disk: Disk
  private let store: FileStore
  private let progress: SourceReader.Progress
  /// By the position of the target.
  private var modules: [Int: Module] = [:]
  private var readings: [Int: [FileStore.Reading]] = [:]
  private var needs: [Int: [Int]] = [:]
  private var skipped: [Skipped] = []
  private var filesRead: Int = 0

  init(plan: BuildPlan, inventory: Inventory, disk: Disk, store: FileStore, progress: @escaping SourceReader.Progress) {
    (self.plan, self.inventory, self.disk, self.store, self.progress) = (plan, inventory, disk, store, progress)
  }

  mutating func tree() -> SourceTree {
    var pending = plan.products
    while !pending.isEmpty {
      load(pending)
      pending = Set(pending.flatMap { needs[$0] ?? [] }).filter { modules[$0] == nil }.sorted()
    }
    var tree = SourceTree()
    var used: Set<Int> = []
    // For each of `tree.products`, the indices of its targets.
    var productTargets: [[Int]] = []
    let hasCode = { [modules] (index: Int) in
      modules[index].map { !$0.files.isEmpty || !$0.interfaces.isEmpty } ?? false
    }
    // One whose own files lie outside the paths is needed only for modules that no other has.
    for index in plan.products.filter(hasCode) + plan.products.filter({ !hasCode($0) }) {
      let parts = closure(of: index)
      guard hasCode(index) || parts.contains(where: { hasCode($0) && !used.contains($0) }) || plan.products.count == 1
      else { continue }
      used.formUnion(parts)
      if let original = productTargets.firstIndex(where: { haveSameInputs($0, parts) }) {
        tree.products[original].addDeviceFamily(runsOnIPad: plan.targets[index].runsOnIPad)
      } else {
        productTargets.append(parts)
        tree.products.append(product(plan.targets[index], parts))
      }
    }
    tree.skipped = skipped + used.sorted().flatMap { plan.targets[$0].skipped } + plan.leftOut(of: Set(modules.keys))
    return tree
  }

  private func closure(of product: Int) -> [Int] {
    var (parts, next) = ([product], 0)
    while next < parts.count {
      for need in needs[parts[next]] ?? [] where !parts.contains(need) { parts.append(need) }
      next += 1
    }
    return parts
  }

  /// True if analysing either product gives the same result, apart from its name and its device family.
  /// `left` and `right` each hold the index of a product, and then those of its libraries.
  private func haveSameInputs(_ left: [Int], _ right: [Int]) -> Bool {
    let (first, second) = (plan.targets[left[0]], plan.targets[right[0]])
    return first.role == second.role && first.launch == second.launch
      && first.deploymentTarget == second.deploymentTarget
      && left.elementsEqual(right) { one, other in
        one == other
          || files(of: plan.targets[one]) == files(of: plan.targets[other])
            && zip(readings[one] ?? [], readings[other] ?? []).allSatisfy { $0.hasSameContent(as: $1) }
      }
  }

  private func product(_ target: Target, _ parts: [Int]) -> Product {
    var product = Product(name: target.name)
    product.isExtension = target.role == .appExtension
    (product.runsOnIPad, product.isDeviceFamilyKnown) = (target.runsOnIPad ?? true, target.runsOnIPad != nil)
    product.deploymentTarget = target.deploymentTarget
    product.launch = target.launch
    product.modules = parts.compactMap { modules[$0] }
    return product
  }

  private mutating func load(_ targets: [Int]) {
    let lists = targets.map { files(of: plan.targets[$0]) }
    // One thread reads a file for all its targets, so that they share the result.
    var wanted: [String: Set<Set<String>>] = [:]
    for (index, files) in zip(targets, lists) {
      for file in files { wanted[file, default: []].insert(plan.targets[index].conditions) }
    }
    let jobs = wanted.map {
      (path: $0.key, kind: inventory.kinds[$0.key] ?? FileKind(path: $0.key) ?? .swift, conditions: $0.value)
    }
    let (done, total) = (Locked(filesRead), filesRead + jobs.count)
    let results = Threads.map(jobs) { [store, disk, progress] job in
      let readings = job.conditions.map { ($0, store.read(job.path, as: job.kind, conditions: $0, from: disk)) }
      done.withLock {
        $0 += 1
        progress($0, total)
      }
      return (job.path, Dictionary(uniqueKeysWithValues: readings))
    }
    filesRead = total
    let readings = Dictionary(uniqueKeysWithValues: results)
    for (index, files) in zip(targets, lists) {
      add(files.compactMap { readings[$0]?[plan.targets[index].conditions] }, to: index)
    }
  }

  private func files(of target: Target) -> [String] {
    [target.files, target.sharedFiles].flatMap(selectBaseLocalizations)
  }

  /// Of a storyboard's localizations, the base one is read.
  private func selectBaseLocalizations(of files: [String]) -> [String] {
    let rank = { (path: String) in (["Base.lproj", "en.lproj"].firstIndex(of: path.parent.lastComponent) ?? 2, path) }
    let variants = Dictionary(grouping: files) { inventory.kinds[$0] == .interface ? $0.unlocalized : $0 }
    return variants.values.compactMap { $0.min { rank($0) < rank($1) } }.sorted()
  }

  private mutating func add(_ readings: [FileStore.Reading], to index: Int) {
    var module = Module(name: Name(plan.targets[index].module))
    for reading in readings {
      skipped += reading.skipped
      switch reading.content {
      case .swift(let summary): module.files.append(summary)
      case .interface(let file): module.interfaces.append(file)
      case .foreign(let names): module.foreignNames.formUnion(names)
      case nil: break
      }
    }
    (modules[index], self.readings[index]) = (module, readings)
    let names = Set(Set(module.files.flatMap(\.imports)).map(\.text) + plan.targets[index].dependencies)
    needs[index] = names.sorted().flatMap { plan.libraries(named: $0, from: index) }
  }
}

extension Product {
  /// Unions the device family with that of an identical target. `runsOnIPad` is nil if that one is unknown.
  fileprivate mutating func addDeviceFamily(runsOnIPad other: Bool?) {
    guard other != false, !(runsOnIPad && isDeviceFamilyKnown) else { return }
    (runsOnIPad, isDeviceFamilyKnown) = (true, other != nil)
  }
}
