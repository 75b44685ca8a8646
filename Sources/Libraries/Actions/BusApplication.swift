internal import CGIO
internal import PeekPopGLib
import PeekPopText

/// An app as `org.freedesktop.Application` on the session bus.
struct BusApplication {
  /// What the bus and its peers answer when nobody there implements a call.
  private static let absences = ["ServiceUnknown", "UnknownMethod", "UnknownInterface", "UnknownObject"].map {
    "org.freedesktop.DBus.Error." + $0
  }

  private let bus: MessageBus
  private let app: MessageBus.Object
  private let isThisProcess: Bool

  /// Nil if the action is for `Exec` to deliver.
  init?(_ entry: DesktopEntry, for action: QuickAction) {
    guard entry.isBusActivatable || action.source == .dynamic, g_application_id_is_valid(entry.appID) != 0,
      let bus = try? MessageBus.sharedSession()
    else { return nil }
    let owner = bus.owner(of: entry.appID)
    guard entry.isBusActivatable || owner != nil else { return nil }
    self.bus = bus
    app = .init(owner: entry.appID, path: "/" + entry.appID.map { $0 == "." ? "/" : $0 == "-" ? "_" : $0 })
    isThisProcess = owner == bus.uniqueName
  }

  /// False if the bus knows no such app after all.
  func activate(_ action: QuickAction, token: String?) throws(QuickActionError) -> Bool {
    let interface = "org.freedesktop.Application"
    let method = "ActivateAction"
    let platformData = token.map(Variant.string).map { ["activation-token": $0, "desktop-startup-id": $0] } ?? [:]
    let parameters = try parameter(for: action).map { [$0] } ?? []
    let arguments: [Variant] = [.string(action.activatedName), .list(parameters), .dictionary(platformData)]
    if isThisProcess {
      // An app that calls itself must not wait: the waiting thread is the one that would answer.
      bus.send(app, interface, method, arguments)
      return true
    }
    do { _ = try bus.call(app, interface, method, arguments) } catch {
      guard Self.absences.contains(error.remoteName ?? "") else { throw failure(error) }
      return false
    }
    return true
  }

  /// The payload as the type that the app asks for.
  private func parameter(for action: QuickAction) throws(QuickActionError) -> Variant? {
    guard !isThisProcess, let type = try parameterType(of: action) else { return action.payload.map(Variant.string) }
    if type.isEmpty { return nil }
    guard let value = action.payload.flatMap({ type == "s" ? Variant.string($0) : .parse($0, as: type) }) else {
      throw stale(action, "needs a payload of type \(type.quoted)")
    }
    return value
  }

  /// Empty if the action takes no parameter, nil if the app does not say. A `GApplication` has to be asked first,
  /// since it reports success for an action that it does not have.
  private func parameterType(of action: QuickAction) throws(QuickActionError) -> String? {
    let description: Variant?
    do { description = try bus.call(app, "org.gtk.Actions", "Describe", [.string(action.activatedName)])[0] } catch {
      if Self.absences.contains(error.remoteName ?? "") { return nil }
      guard error.remoteName == "org.freedesktop.DBus.Error.InvalidArgs" else { throw failure(error) }
      throw stale(action, "is stale: the app no longer has it")
    }
    guard description?[0]?.bool != false else { throw stale(action, "is switched off in the app") }
    return description?[1]?.string
  }

  private func stale(_ action: QuickAction, _ cause: String) -> QuickActionError {
    QuickActionError(.unknownAction, "\(app.owner): the action \(action.id.quoted) \(cause)")
  }

  private func failure(_ error: GLibError) -> QuickActionError {
    QuickActionError(.launch, "cannot reach \(app.owner): \(error)")
  }
}
