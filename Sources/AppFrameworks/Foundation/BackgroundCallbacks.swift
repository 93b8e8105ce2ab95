import AppAnalysis
import AppSource

/// What Apple's frameworks call off the main thread, or on a queue that they are given.
enum BackgroundCallbacks {
  /// The types whose completion handlers run on an arbitrary queue, with those methods.
  private static let completions: [Name: Set<Name>] = [
    "AVCaptureDevice": ["requestAccess"], "AVAudioSession": ["requestRecordPermission"],
    "AVAudioApplication": ["requestRecordPermission"],
    "PHPhotoLibrary": ["requestAuthorization", "performChanges"],
    "UNUserNotificationCenter": [
      "requestAuthorization", "getNotificationSettings", "add", "getPendingNotificationRequests",
      "getDeliveredNotifications",
    ],
    "LAContext": ["evaluatePolicy"], "CNContactStore": ["requestAccess"],
    "EKEventStore": [
      "requestAccess", "requestFullAccessToEvents", "requestFullAccessToReminders", "requestWriteOnlyAccessToEvents",
    ],
    "HKHealthStore": ["requestAuthorization"], "SFSpeechRecognizer": ["requestAuthorization"],
    "ATTrackingManager": ["requestTrackingAuthorization"], "CKContainer": ["accountStatus", "fetchUserRecordID"],
  ]
  /// The same for methods whose names tell that they are Core Data's, an item provider's, an export's or a thread's.
  private static let calls: [Name] = [
    "performBackgroundTask", "loadObject", "loadFileRepresentation", "loadDataRepresentation", "exportAsynchronously",
    "detachNewThread",
  ]
  /// The calls that set a delegate with its queue, and what that delegate is told.
  private static let delegateSetters: [Name: Name] = [
    "setMetadataObjectsDelegate": "metadataOutput", "setSampleBufferDelegate": "captureOutput",
  ]
  private static let pathHandler: Name = "pathUpdateHandler"

  static func describe(in table: inout LibraryTable) {
    table.call(Array(Set(completions.values.joined()))) { call, app in
      guard let type = call.receiver.flatMap({ $0.type ?? app.type(of: $0) }),
        let completion = call.arguments.last?.value,
        completions[type.name]?.contains(call.name) == true, completion.closure != nil
      else { return nil }
      app.post(completion, .later, on: .background(call.place.span))
      return .null
    }
    table.call(calls) { call, app in
      call.closures.last.map { app.post($0, .later, on: .background(call.place.span)) }.map { app.result(of: call) }
    }
    table.call(Array(delegateSetters.keys)) { call, app in
      if case .background = Queues.thread(of: call["queue"], at: call.place), let delegate = call.first?.object,
        let name = delegateSetters[call.name]
      {
        offer(name, of: delegate, at: call.place, app)
      }
      return nil
    }
    table.call("start") { call, app in
      guard case .background = Queues.thread(of: call["queue"], at: call.place),
        let handler = call.receiver?.object.flatMap({ app.state.heap[$0][pathHandler] }), let closure = handler.closure
      else { return nil }
      app.offer(
        Trigger(.callback, pathHandler.text, at: closure.place) { app in
          _ = app.on(.background(call.place.span)) { app.apply(handler) }
        })
      return .null
    }
    table.write("completionBlock") { property, block, app in
      guard
        app.type(of: property.receiver).map({ $0.name == "BlockOperation" || $0.inherits(from: "Operation") }) == true
      else { return false }
      app.post(block, .later, on: .background(property.place.span))
      return true
    }
    table.follow(Array(delegateSetters.keys) + [pathHandler])
  }

  /// Lets the delegate's methods of that name be called off the main thread.
  static func offer(_ name: Name, of delegate: ObjectID, at place: SourcePlace, _ app: Actions) {
    for method in app.methods(name, of: .object(delegate)) where app.mayNavigate(method) {
      var trigger = Trigger(.callback, Callbacks.name(of: method.function), at: method.function.place) { app in
        _ = app.on(.background(place.span)) { app.call(method, on: .object(delegate)) }
      }
      trigger.control = delegate
      app.offer(trigger)
    }
  }
}
