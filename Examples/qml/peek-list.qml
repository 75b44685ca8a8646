// A list whose rows have a preview, a pop and an action.
import QtQuick
import PeekPop

Window {
    id: window
    title: "Planets"; width: 400; height: 400; visible: true

    ListModel { id: planets; Component.onCompleted: ["Mercury", "Venus", "Earth", "Mars"].forEach(name => append({name})) }
    ListView {
        anchors.fill: parent; focus: true; model: planets
        delegate: Text {
            text: name; width: 400; height: 60; padding: 20
            PeekArea {
                anchors.fill: parent
                preview: Text { text: "All about " + name; padding: 50 }
                onOpened: window.title = name
                actions: PeekAction { title: "Remove"; onTriggered: planets.remove(index) }
            }
        }
    }
}
