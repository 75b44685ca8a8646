// Under a card's text: what its pop does, where a pan is, and the handle of its actions.
import QtQuick
import org.kde.kirigami as Kirigami

Item {
    id: footer

    required property var content

    signal revealed

    height: hint.text || position.text || handle.visible ? Math.max(hint.height, handle.height) + 10 : 0

    PlainText {
        id: hint

        width: position.x - 8
        text: footer.content?.hint ?? ""
        size: 0.9
        isDim: true
    }

    PlainText {
        id: position

        x: footer.width - width - (handle.visible ? handle.width + 8 : 0)
        text: footer.content?.position ?? ""
        size: 0.9
        isDim: true
    }

    Kirigami.Icon {
        id: handle

        x: footer.width - width
        width: Kirigami.Units.iconSizes.small
        height: width
        source: "go-up-symbolic"
        opacity: 0.7
        visible: Boolean(footer.content?.handle)
        Accessible.role: Accessible.Button
        Accessible.name: footer.content?.handle ?? ""

        MouseArea {
            anchors.fill: parent
            anchors.margins: -10
            onClicked: footer.revealed()
        }
    }
}
