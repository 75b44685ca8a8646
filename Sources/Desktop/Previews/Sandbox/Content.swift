import PeekPopModel
import PeekPopProtocol

/// What a decoder is asked. The file is at `path` in its sandbox.
package struct DecoderTask: JSONRepresentable {
  /// In place of a file's type, for a web page and for making the list of GStreamer's plugins.
  package static let (webPage, plugins) = ("peekpop/page", "peekpop/plugins")

  package var path = ""
  package var name = ""
  package var type: String
  package var page = 0
  /// That a server has stated.
  package var encoding: String?
  /// The most pixels of a picture.
  package var room = (width: 0, height: 0)

  init(type: String) { self.type = type }

  package init(json: JSONValue) {
    (path, name, type) = (json["path"].string ?? "", json["name"].string ?? "", json["type"].string ?? "")
    (page, encoding) = (json["page"].int ?? 0, json["encoding"].string)
    room = (json["width"].int ?? 0, json["height"].int ?? 0)
  }

  package var json: JSONValue {
    [
      "path": path, "name": name, "type": type, "page": page, "encoding": encoding, "width": room.width,
      "height": room.height,
    ]
  }
}

/// What a decoder has found. It travels as a line of JSON, and then the picture's rows of RGBA.
package struct Content: JSONRepresentable {
  package var card = Card(.file)
  package var pictureSize: (width: Int, height: Int)?
  /// Of a web page's picture, as the page writes it.
  package var pictureAddress: String?
  /// For a text whose name suggests something else, as `go.mod` does music.
  package var isOnlyText = false

  package init(_ card: Card = Card(.file)) { self.card = card }

  package init(reason: String) { card.paragraphs = [.init(.note, reason)] }

  init?(json: JSONValue) {
    guard let card = Card(json: json["card"]) else { return nil }
    (self.card, pictureAddress, isOnlyText) = (card, json["pictureAddress"].string, json["isOnlyText"].bool == true)
    if let width = json["width"].int, let height = json["height"].int { pictureSize = (width, height) }
  }

  package var json: JSONValue {
    [
      "card": card, "width": pictureSize?.width, "height": pictureSize?.height, "pictureAddress": pictureAddress,
      "isOnlyText": isOnlyText,
    ]
  }
}
