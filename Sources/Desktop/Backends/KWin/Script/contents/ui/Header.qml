// A popup's icon, title, subtitle and picture.
import QtQuick
import org.kde.kirigami as Kirigami

Item {
    id: header

    required property var content
    property int topPadding: 0
    property real pictureScale: 1
    readonly property int gap: 10

    height: picture.y + picture.height + (swatch.visible ? swatch.height + gap : 0)

    Kirigami.Icon {
        id: icon

        y: header.topPadding + 4
        width: visible ? Kirigami.Units.iconSizes.medium : 0
        height: width
        // Breeze has a name of its own for this one.
        source: header.content?.icon?.replace(/^web-browser/, "internet-web-browser") ?? ""
        visible: Boolean(header.content?.icon)
    }

    PlainText {
        id: title

        x: icon.visible ? icon.width + header.gap : 0
        y: header.topPadding + (icon.visible && !subtitle.text ? 8 : 0)
        width: header.width - x
        text: header.content?.title ?? ""
        size: 1.4
        font.weight: Font.Bold
    }

    PlainText {
        id: subtitle

        x: title.x
        y: title.y + (title.text ? title.height : 0)
        width: title.width
        text: header.content?.subtitle ?? ""
        isDim: true
    }

    Rectangle {
        id: swatch

        y: picture.y + header.gap
        width: header.width
        height: Kirigami.Units.gridUnit * 3
        radius: 6
        visible: Boolean(header.content?.swatch)
        color: header.content?.swatch ?? "transparent"
        border.color: Qt.alpha(Kirigami.Theme.textColor, 0.22)
    }

    // The file is in memory and not packed, so it loads within a frame.
    Image {
        id: picture

        readonly property string path: header.content?.image?.path ?? ""

        y: Math.max(icon.y + icon.height, subtitle.y + (subtitle.text ? subtitle.height : 0)) + (path ? header.gap : 0)
        width: header.width
        height: Math.floor((header.content?.image?.size[1] ?? 0) * header.pictureScale)
        source: path ? "file://" + path.split("/").map(encodeURIComponent).join("/") : ""
        fillMode: Image.PreserveAspectFit
        cache: false
        mipmap: true
        Accessible.role: Accessible.Graphic
        Accessible.name: header.content?.image?.text ?? title.text

        // A white page would have no edge, and a black icon no ground.
        Rectangle {
            anchors.centerIn: parent
            z: -1
            width: picture.paintedWidth + 2
            height: picture.paintedHeight + 2
            visible: picture.path !== ""
            color: "#d8d8dc"
            border.color: Qt.alpha(Kirigami.Theme.textColor, 0.18)
        }
    }
}
