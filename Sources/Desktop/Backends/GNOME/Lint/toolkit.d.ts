// The parts of Clutter and St that the extension uses. What only some versions have is optional.

declare module 'gi://Clutter' {
    import Pango from 'gi://Pango';

    namespace Clutter {
        const ActorAlign: Enum<'CENTER' | 'END'>;
        const AnimationMode: Enum<'EASE_OUT_CUBIC' | 'EASE_OUT_QUAD'>;
        const ButtonState: Enum<'PRESSED' | 'RELEASED'>;
        const EventType: Enum<
            'BUTTON_PRESS' | 'BUTTON_RELEASE' | 'KEY_PRESS' | 'MOTION' | 'SCROLL' | 'TOUCH_BEGIN' | 'TOUCH_END'>;
        const GrabState: Enum<'ALL'>;
        const InputDeviceType: Enum<'KEYBOARD_DEVICE' | 'POINTER_DEVICE'>;
        const KeyState: Enum<'PRESSED' | 'RELEASED'>;
        const ModifierType: Enum<`${`BUTTON${1 | 2 | 3}` | 'CONTROL' | 'SHIFT' | 'MOD1' | 'MOD4' | 'SUPER'}_MASK`>;
        const Orientation: Enum<'VERTICAL'>;
        const PickMode: Enum<'REACTIVE'>;
        const RequestMode: Enum<'HEIGHT_FOR_WIDTH'>;
        const TextDirection: Enum<'LTR' | 'RTL'>;
        const EVENT_PROPAGATE: false, EVENT_STOP: true;
        const BUTTON_PRIMARY: number, KEY_KP_Enter: number, KEY_Return: number;
        const KEY_Down: number, KEY_End: number, KEY_Escape: number, KEY_Home: number;
        const KEY_Page_Down: number, KEY_Page_Up: number, KEY_Up: number, KEY_space: number;
        const KEY_Hyper_R: number, KEY_Shift_L: number, KEY_c: number;
        const KEY_ISO_Left_Tab: number, KEY_Left: number, KEY_Right: number, KEY_Tab: number;

        function get_default_backend(): Backend;

        interface Backend { get_default_seat(): Seat }
        interface Grab { dismiss(): void, get_seat_state?(): number }

        interface Seat {
            create_virtual_device(type: number): VirtualInputDevice;
            list_devices(): {get_device_type(): number}[];
        }

        interface VirtualInputDevice {
            notify_absolute_motion(microseconds: number, x: number, y: number): void;
            notify_button(microseconds: number, button: number, state: number): void;
            notify_key(microseconds: number, code: number, state: number): void;
            notify_keyval(microseconds: number, keysym: number, state: number): void;
        }

        interface Event {
            copy(): Event;
            put(): void;
            type(): number;
            get_button(): number;
            get_coords(): [number, number];
            get_key_code(): number;
            get_key_symbol(): number;
            has_control_modifier(): boolean;
        }

        class Actor {
            content: object | null;
            context?: {get_backend(): Backend};
            height: number;
            name: string;
            opacity: number;
            reactive: boolean;
            request_mode: number;
            scale_x: number;
            scale_y: number;
            text_direction: number;
            translation_x: number;
            translation_y: number;
            visible: boolean;
            width: number;
            x: number;
            x_align: number;
            x_expand: boolean;
            y: number;
            y_align: number;
            y_expand: boolean;
            add_child(child: Actor): void;
            connect(signal: `${'captured' | 'enter'}-event`, handler: (actor: Actor, event: Event) => boolean): number;
            connect(signal: 'after-paint' | 'destroy' | 'notify::content' | 'repaint', handler: () => void): number;
            connect_after(signal: 'style-changed', handler: () => void): number;
            contains(other: Actor): boolean;
            destroy(): void;
            disconnect(handler: number): void;
            ease(target: Partial<Actor> & {duration: number, mode: number, onComplete?: () => void}): void;
            get_n_children(): number;
            get_parent(): Actor | null;
            get_preferred_height(width: number): [minimum: number, natural: number];
            get_preferred_width(height: number): [minimum: number, natural: number];
            get_resource_scale(): number;
            get_transformed_position(): [number, number];
            get_transformed_size(): [number, number];
            grab_key_focus(): void;
            has_allocation(): boolean;
            has_key_focus(): boolean;
            hide(): void;
            insert_child_at_index(child: Actor, index: number): void;
            insert_child_below(child: Actor, sibling: Actor): void;
            set(properties: Partial<this>): void;
            set_child_above_sibling(child: Actor, sibling: Actor | null): void;
            set_pivot_point(x: number, y: number): void;
            set_position(x: number, y: number): void;
            set_scale(x: number, y: number): void;
            set_size(width: number, height: number): void;
            show(): void;
            transform_stage_point(x: number, y: number): [isValid: boolean, x: number, y: number];
        }

        class Stage extends Actor {
            get_actor_at_pos(mode: number, x: number, y: number): Actor | null;
            get_key_focus(): Actor | null;
            grab(actor: Actor): Grab;
        }

        class Text extends Actor {
            cursor_visible: boolean;
            ellipsize: number;
            line_wrap: boolean;
            line_wrap_mode: number;
            selectable: boolean;
            selection_color: object;
            get_attributes(): Pango.AttrList | null;
            get_layout(): {xy_to_index(x: number, y: number): [isInside: boolean, index: number, trailing: number]};
            get_layout_offsets(): [number, number];
            get_selection(): string | null;
            set_attributes(attributes: Pango.AttrList): void;
        }
    }
    export default Clutter;
}

declare module 'gi://St' {
    import Clutter from 'gi://Clutter';
    import Gio from 'gi://Gio';

    interface CairoContext {
        $dispose(): void;
        appendPath(path: object): void;
        copyPath(): object;
        curveTo(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): void;
        fill(): void;
        lineTo(x: number, y: number): void;
        moveTo(x: number, y: number): void;
        scale(x: number, y: number): void;
        setLineWidth(width: number): void;
        setSourceRGBA(red: number, green: number, blue: number, alpha: number): void;
        stroke(): void;
        translate(x: number, y: number): void;
    }

    namespace St {
        const Clipboard: {
            get_default(): {
                set_content(type: number, mimeType: string, bytes: object): void,
                set_text(type: number, text: string): void,
            },
        };
        const ClipboardType: Enum<'CLIPBOARD'>;
        const PolicyType: Enum<'AUTOMATIC' | 'EXTERNAL' | 'NEVER'>;
        const ReducedMotion: Enum<'REDUCE'> | undefined;
        const SystemColorScheme: Enum<'PREFER_DARK'>;
        const Settings: {
            get(): SignalSource & {
                color_scheme: number, enable_animations: boolean, high_contrast: boolean, reduced_motion?: number,
            };
        };
        const TextureCache: {
            get_default(): {
                load_file_async(
                    file: Gio.File, width: number, height: number, paintScale: number, resourceScale: number,
                ): Clutter.Actor;
            };
        };
        const ThemeContext: {get_for_stage(stage: Clutter.Stage): {scale_factor: number}};

        interface Adjustment extends SignalSource {
            page_increment: number;
            page_size: number;
            step_increment: number;
            upper: number;
            value: number;
            clamp_page(lower: number, upper: number): void;
        }

        class Widget extends Clutter.Actor {
            constructor(properties: Partial<Widget>);
            accessible_name: string;
            accessible_role: number;
            can_focus: boolean;
            style: string;
            style_class: string;
            get_theme_node(): {
                get_color(name: string): Record<'red' | 'green' | 'blue' | 'alpha', number>,
                lookup_color(name: string, inherits: boolean): [isFound: boolean, color: object],
            };
            set_style_pseudo_class(name: string | null): void;
        }

        class Bin extends Widget {
            constructor(properties: Partial<Bin>);
            child: Clutter.Actor;
        }

        class BoxLayout extends Widget {
            layout_manager: {orientation: number};
            vadjustment: Adjustment;
        }

        class DrawingArea extends Widget {
            get_context(): CairoContext;
            get_surface_size(): [number, number];
        }

        class Icon extends Widget {
            constructor(properties: Partial<Icon>);
            gicon: Gio.Icon;
        }

        class Label extends Widget {
            constructor(properties: Partial<Label>);
            clutter_text: Clutter.Text;
            text: string;
        }

        class ScrollView extends Bin {
            constructor(properties: Partial<ScrollView>);
            hscrollbar_policy: number;
            overlay_scrollbars: boolean;
            vscrollbar_policy: number;
            add_actor?(child: Clutter.Actor): void;
        }
    }
    export default St;
}
