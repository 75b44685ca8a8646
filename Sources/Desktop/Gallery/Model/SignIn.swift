import PeekPopActions

/// Whether the user is signed in, which decides the gallery's dynamic quick actions.
final class SignIn {
  var isSignedIn: Bool {
    didSet {
      guard isSignedIn != oldValue else { return }
      publish()
      onChange()
      trace(isSignedIn ? "signed in" : "signed out")
    }
  }

  /// Why the actions could not be stored, as when the gallery is not installed.
  private(set) var problem: String?
  var onChange: () -> Void = {}

  private let quickActions = QuickActions(appID: Application.id)
  private let trace: Trace

  init(trace: Trace) {
    self.trace = trace
    // The stored actions outlast the process, so they also record whether the user is signed in.
    isSignedIn = (try? quickActions.list().contains { $0.id == "sign-out" }) ?? false
    publish()
  }

  private var actions: [QuickAction] {
    guard isSignedIn, let photo = Post.feed.first?.photo else {
      return [QuickAction(id: "sign-in", title: "Sign In", icon: "avatar-default-symbolic")]
    }
    return [
      QuickAction(
        id: "open", title: "Latest Photo", subtitle: photo.title, icon: "camera-photo-symbolic",
        payload: Place.photo(photo).name),
      QuickAction(id: "sign-out", title: "Sign Out", icon: "system-log-out-symbolic"),
    ]
  }

  private func publish() {
    do {
      try quickActions.setDynamic(actions)
      problem = nil
    } catch {
      problem = error.kind == .unknownApp ? "Install the gallery to give it quick actions." : error.description
    }
  }
}
