// All text of a popup is one of these, so none is ever read as markup.
import QtQuick
import org.kde.kirigami as Kirigami

Text {
    property bool isDim: false
    property real size: 1

    textFormat: Text.PlainText
    // Stays smooth while the popup grows.
    renderType: Text.QtRendering
    wrapMode: Text.Wrap
    color: Qt.alpha(Kirigami.Theme.textColor, isDim ? 0.7 : 1)
    font.family: Kirigami.Theme.defaultFont.family
    font.pointSize: Kirigami.Theme.defaultFont.pointSize * size
}
