import PeekPopModel

/// One card, from the request until nobody keeps it.
final class CardLoad {
  let request: CardRequest
  /// Called for a card that is still pending, and again when it has filled in.
  var onChange: () -> Void = {}

  private(set) var result: Result<Card, Miss>?
  private var work: Pending?

  init(_ request: CardRequest, from source: any CardSource) {
    self.request = request
    work = source.load(request) { [weak self] in
      self?.result = $0
      self?.onChange()
    }
  }

  var card: Card? { try? result?.get() }
}
