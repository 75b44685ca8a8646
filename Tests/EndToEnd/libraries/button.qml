// A button with a preview and nested actions, which says what happens to it.
import QtQuick
import PeekPop

Window {
    title: "Button"; width: 400; height: 400; visible: true

    MouseArea {
        anchors.fill: parent; focus: true
        onClicked: console.warn("said clicked")
        Keys.onPressed: event => { if (event.text) console.warn("said key", event.text) }

        PeekArea {
            id: area
            anchors.fill: parent; longPressTime: 0
            preview: Text { text: "A preview" }
            actions: [
                PeekAction { title: "Group"; PeekAction { title: "Inner" } },
                PeekAction { title: "Remove"; onTriggered: { area.destroy(); console.warn("said removed") } }
            ]
        }
    }
}
