import PeekPopBindings
import PeekPopModel
import PeekPopProtocol

/// Finds out about one press: whether it may act, its place, its hit, and the hit's subjects.
final class Inquiry {
  /// How long the desktop may take. A target source has a limit of its own.
  static let timeout: Microseconds = 1_500_000

  let desktop: Desktop
  /// Whether the app is holding an ordinary click.
  let hasClick: Bool
  var onChange: () -> Void = {}

  /// Why the press may not act.
  private(set) var refusal: Miss?
  /// Nil until all gates and the desktop have answered. Empty if the desktop tells nothing.
  private(set) var location: PointerLocation?
  var hit: Result<Hit, Miss>? { coverSearch == nil ? finding?.hit : nil }
  /// Nil until there is a hit or a miss.
  var subjects: [Subject]? { coverSearch == nil ? finding?.subjects : nil }

  private let services: Services
  private let device: Device?
  private let trace: Trace
  private var answersDue = 0
  private var reported = PointerLocation()
  private var timer: Pending?
  private var search: Pending?
  private var finding: (hit: Result<Hit, Miss>, subjects: [Subject])?
  /// While it is under way, what the app has told may be of something that cannot be seen.
  private var coverSearch: Pending?
  private var hasSoughtCover = false
  /// What is left to try once the press is more than a click.
  private var recourse: Miss.Recourse?
  private var isDeliberate = false
  private var isFirm = false
  private var hasTakenPicture = false
  private var preparation: Pending?
  /// How far the search for a pointer that the locator did not tell has come.
  private var pointerSearch = (isUnderWay: false, hasBeenGentle: false, isOver: false)
  private var awaitsTouch = false
  private var isTouchLost = false

  /// - Parameter device: Nil for a shortcut.
  init(for device: Device?, hasClick: Bool, services: Services, trace: Trace) {
    self.device = device
    self.hasClick = hasClick
    self.services = services
    self.trace = trace
    desktop = services.desktop()
  }

  /// Whether the app has answered. If that was with nothing, the pixels may still have a word.
  var hasAppAnswered: Bool { hit != nil || recourse == .pixels }

  var foundHit: Hit? { try? hit?.get() }

  var facts: PressFacts {
    var facts = PressFacts(location: location ?? PointerLocation(), subjects: subjects)
    // What pixels give without a word may be an address or a path.
    if subjects?.isEmpty == false { facts.passage = foundHit?.passage }
    return facts
  }

  /// - Parameter needsPlace: Without it, nothing on the screen is looked at.
  func start(needsPlace: Bool) {
    let locator = needsPlace ? desktop.locator : nil
    if needsPlace && locator == nil { trace.note(.place, "nothing: this desktop does not tell where a press is") }
    if needsPlace { for observer in desktop.observers { observer.pressBegan() } }
    // The daemon tells where a finger is only at the peek.
    awaitsTouch = locator != nil && device != nil && device?.kind != .touchpad
    answersDue = desktop.gates.count + (locator == nil ? 0 : 1)
    guard answersDue > 0 else { return settle() }
    if !awaitsTouch { startTimer() }
    let askAll = { [weak self, desktop, device, awaitsTouch] in
      for gate in desktop.gates { gate.check(device) { self?.count(refusal: $0) } }
      if let locator, !awaitsTouch { self?.ask(locator, at: nil) }
    }
    guard locator != nil, !awaitsTouch, let card = desktop.surface as? any CardReader else { return askAll() }
    card.locationOnCard { [weak self] found in
      guard let self, let found else { return askAll() }
      // No lock screen is in front of a card that has the pointer.
      answersDue = 1
      place(.success(found))
    }
  }

  /// Goes on with a press on a touchscreen or by a pen.
  func locate(touchAt pan: Pan) {
    guard awaitsTouch, let device, let locator = desktop.locator else { return }
    awaitsTouch = false
    startTimer()
    let touch = Touch(
      place: Point(pan.x, pan.y), size: Point(device.widthMM, device.heightMM), isPen: device.kind == .pen)
    let goOn = { [weak self] (point: Point?) in
      self?.isTouchLost = point == nil
      self?.ask(locator, at: point)
    }
    if let touches = desktop.touches { touches.place(of: touch, reply: goOn) } else { goOn(nil) }
  }

  /// Asks the app, unless that has been done.
  ///
  /// - Parameters:
  ///   - isDeliberate: Whether the press has peeked. Until then, nothing is done that the app could notice.
  ///   - isFirm: Whether it is about to. Until either holds, no picture is taken.
  func read(isDeliberate: Bool, isFirm: Bool = false) {
    self.isDeliberate = self.isDeliberate || isDeliberate
    self.isFirm = isFirm
    takeRecourse()
    if self.isDeliberate { findCover() }
    guard let location, finding == nil, search == nil else { return }
    if let id = location.iconAppID { return take(.success(Hit(.appIcon(id: id), reader: "the desktop"))) }
    if let passage = location.cardText {
      var hit = Hit(.text(passage), reader: "a card")
      hit.takesCancelForDrag = true
      return take(.success(hit))
    }
    guard let pointer = location.pointer else { return findPointer() }
    guard let window = location.window else { return take(.failure(Miss("no window is under the pointer"))) }
    // With a modifier, a click leaves selected what was selected before.
    let clicks = hasClick && location.modifiers?.isEmpty != false
    let isClicked = clicks && self.isDeliberate
    search = services.targets.hit(at: pointer, in: window, isClicked: isClicked) { [weak self] answer in
      guard let self else { return }
      if case .failure(let miss) = answer,
        miss.recourse == .pixels && desktop.capture != nil || miss.recourse == .click && clicks && !isClicked
      {
        trace.note(.hit, "nothing from the app: \(miss)")
        recourse = miss.recourse
        // The engine takes longer to load than a finger to get to the peek.
        if recourse == .pixels && !self.isDeliberate { services.pictures.prepare() }
        takeRecourse()
      } else {
        take(answer)
      }
      onChange()
    }
  }

  private func startTimer() {
    timer = services.scheduler.after(Self.timeout) { [weak self] in
      self?.trace.note(.place, "nothing: the desktop did not answer in time")
      self?.settle()
    }
  }

  private func ask(_ locator: any PointerLocator, at touch: Point?) {
    locator.beginPress(at: touch) { [weak self] in self?.place($0) }
  }

  /// A mere click must not be disturbed, so until the peek only gentle means are tried.
  private func findPointer() {
    guard let finder = desktop.locator as? any PointerSearch, !pointerSearch.isOver,
      device?.kind ?? .touchpad == .touchpad
    else {
      return take(.failure(Miss("the pointer's place is not known")))
    }
    guard !pointerSearch.isUnderWay, isDeliberate || !pointerSearch.hasBeenGentle else { return }
    pointerSearch.isUnderWay = true
    finder.findPointer(mayInterrupt: isDeliberate) { [weak self, wasDeliberate = isDeliberate] found in
      guard let self else { return }
      pointerSearch = (isUnderWay: false, hasBeenGentle: true, isOver: wasDeliberate)
      if let found {
        location = found
        trace.note(.place, "the pointer is found")
      } else if !isDeliberate, let window = location?.window {
        preparation = services.targets.prepare(for: window) { [services, desktop] in
          if desktop.capture != nil { services.pictures.prepare() }
        }
      }
      onChange()
    }
  }

  /// Pixels show what is on top, so only an app's word needs this.
  private func findCover() {
    guard !hasSoughtCover, hit == nil || foundHit != nil, recourse != .pixels,
      let finder = desktop.locator as? any CoverSearch,
      let pointer = location?.pointer, location?.window != nil, location?.cardText == nil
    else { return }
    hasSoughtCover = true
    coverSearch = finder.findCover(at: pointer) { [weak self] isCovered in
      guard let self else { return }
      coverSearch = nil
      if isCovered {
        (recourse, search) = (nil, nil)
        take(.failure(Miss("a menu or a notification lies over the window")))
      }
      onChange()
    }
  }

  private func takeRecourse() {
    switch recourse {
    case .pixels where (isDeliberate || isFirm) && !hasTakenPicture: readPixels()
    case .click where isDeliberate:
      (recourse, search) = (nil, nil)
      read(isDeliberate: true)
    default: break
    }
  }

  private func readPixels() {
    (coverSearch, hasTakenPicture) = (nil, true)
    guard let pointer = location?.pointer, let window = location?.window,
      let area = Picture.area(around: pointer, in: window.frame)
    else { return take(.failure(Miss("the pointer is not inside the window"))) }
    let finish = { [weak self] (answer: Result<Hit, Miss>) in
      self?.take(answer)
      self?.onChange()
    }
    services.pictures.prepare()
    desktop.capture?.capture(area) { [weak self] answer in
      guard let self else { return }
      trace.note(.hit, "a patch of the window is taken")
      do throws(Miss) { search = services.pictures.hit(at: pointer, in: try answer.get(), reply: finish) } catch {
        finish(.failure(error))
      }
    }
  }

  private func place(_ answer: Result<PointerLocation, Miss>) {
    guard location == nil else { return }
    var isTouchpadOff = false
    switch answer {
    case .failure(let miss):
      trace.note(.place, "nothing: \(miss)")
    case .success(let found) where isTouchLost:
      // The pointer is wherever the mouse last left it.
      reported = PointerLocation(modifiers: found.modifiers)
      trace.note(.place, "nothing: it is not known which screen the device lies on")
    case .success(let found):
      reported = found
      isTouchpadOff = device?.kind == .touchpad && found.isTouchpadOff
      trace.note(.place, found.appID ?? (found.window == nil ? "no window" : "a window of an unnamed app"))
    }
    count(refusal: isTouchpadOff ? Miss("the desktop has switched the touchpad off") : nil)
  }

  private func count(refusal: Miss?) {
    guard location == nil else { return }
    self.refusal = self.refusal ?? refusal
    answersDue -= 1
    if answersDue == 0 || refusal != nil { settle() }
  }

  private func settle() {
    timer = nil
    location = reported
    if let refusal { trace.note(.place, "refused: \(refusal)") }
    onChange()
  }

  private func take(_ answer: Result<Hit, Miss>) {
    switch answer {
    case .failure(let miss):
      (finding, coverSearch) = ((answer, []), nil)
      trace.note(.hit, "nothing: \(miss)")
    case .success(let hit):
      let found = services.detectors.compactMap { $0.subject(of: hit) }
      finding = (answer, found)
      trace.note(.hit, "\(hit.kindName), from \(hit.reader)")
      trace.note(.subject, found.first?.kindName ?? "nothing: there is no word at the pointer")
    }
  }
}
