/** A window on a board that may be larger than the screen. It scrolls natively, and keeps its zoom across redraws. */

import { icon } from "./art.js";
import { html } from "./dom.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { width: number, height: number }} Box
 *
 * @typedef {object} Shot All in the drawing's own units.
 * @property {Box} box What there is to see.
 * @property {number} leastScale Pixels to a unit. The board is drawn no smaller, unless the person asks.
 * @property {Box} [subject] What to bring into view.
 */

const LARGEST_SCALE = 2;
const FADE_PIXELS = 28;
const ZOOM_STEP = 1.4;
const WHEEL_PIXELS_TO_DOUBLE = 200;
/** A mouse that moves further while pressed is dragging, and not clicking. */
const CLICK_SLACK = 6;

export class Camera {
  #viewport = html("div", { class: "viewport" });
  controls = html(
    "div",
    { class: "zoom", role: "group", "aria-label": "Zoom" },
    zoomButton("Zoom out", "ui-zoom-out", () => this.#zoomTo(this.#scale / ZOOM_STEP)),
    zoomButton("Zoom in", "ui-zoom-in", () => this.#zoomTo(this.#scale * ZOOM_STEP)),
    zoomButton("Show the whole board", "ui-whole", () => this.#zoomTo(0)),
  );
  /** @type {Shot} */
  #shot = { box: { x: 0, y: 0, width: 1, height: 1 }, leastScale: 0 };
  /** @type {number | undefined} The scale that the person asked for. */
  #zoom;
  #scale = 1;
  #centre = { x: 0, y: 0 };
  #isSubjectNew = false;

  constructor() {
    new ResizeObserver(() => this.settle()).observe(this.#viewport);
    this.#viewport.addEventListener("scroll", () => {
      this.#noteCentre();
      this.#fadeEdges();
    });
    this.#viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoomTo(this.#scale * 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), event);
    });
    this.#followPinches();
    this.#followDrags();
  }

  /**
   * The window, with this drawing in it. The drawing's styles can read the scale as `--scale`.
   * @param {SVGSVGElement} drawing
   * @param {Shot} shot
   */
  frame(drawing, shot) {
    const { x, y, width, height } = shot.box;
    drawing.setAttribute("viewBox", [x, y, width, height].join(" "));
    if (shot.leastScale > Math.max(this.#shot.leastScale, this.#zoom ?? 0)) this.#zoom = undefined;
    this.#isSubjectNew ||= JSON.stringify(shot.subject) !== JSON.stringify(this.#shot.subject);
    this.#shot = shot;
    this.#viewport.replaceChildren(drawing);
    return this.#viewport;
  }

  /** Sizes and scrolls the drawing, once the window is on the page. */
  settle() {
    const { clientWidth, clientHeight, style } = this.#viewport;
    if (!clientWidth) return;
    const { box, subject } = this.#shot;
    const scale = this.#allowed(this.#zoom ?? this.#shot.leastScale);
    this.#scale = scale;
    style.setProperty("--scale", String(scale));
    style.setProperty("--width", `${Math.floor(box.width * scale)}px`);
    style.setProperty("--height", `${Math.floor(box.height * scale)}px`);
    if (subject && this.#isSubjectNew) {
      this.#centre.x = toShow(subject.x, subject.width, this.#centre.x, clientWidth / scale);
      this.#centre.y = toShow(subject.y, subject.height, this.#centre.y, clientHeight / scale);
    }
    this.#isSubjectNew = false;
    const { x, y } = this.#centre;
    this.#viewport.scrollTo((x - box.x) * scale - clientWidth / 2, (y - box.y) * scale - clientHeight / 2);
    this.#fadeEdges();
  }

  /** The styles fade an edge beyond which there is more. */
  #fadeEdges() {
    const { scrollLeft: left, scrollTop: top, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.#viewport;
    const beyond = { left, top, right: scrollWidth - clientWidth - left, bottom: scrollHeight - clientHeight - top };
    for (const [edge, pixels] of Object.entries(beyond)) {
      this.#viewport.style.setProperty(`--fade-${edge}`, `${Math.min(pixels, FADE_PIXELS)}px`);
    }
  }

  /** @param {number} scale */
  #allowed(scale) {
    const { width, height } = this.#shot.box;
    const whole = Math.min(this.#viewport.clientWidth / width, this.#viewport.clientHeight / height);
    return Math.min(Math.max(scale, whole), LARGEST_SCALE);
  }

  /**
   * @param {number} scale
   * @param {{ clientX: number, clientY: number }} [anchor] The point of the screen that stays still.
   */
  #zoomTo(scale, anchor) {
    this.#noteCentre();
    if (anchor) {
      const { x, y, width, height } = this.#viewport.getBoundingClientRect();
      const shift = 1 / this.#scale - 1 / this.#allowed(scale);
      this.#centre.x += (anchor.clientX - x - width / 2) * shift;
      this.#centre.y += (anchor.clientY - y - height / 2) * shift;
    }
    this.#zoom = scale;
    this.settle();
  }

  #noteCentre() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#viewport;
    const { x, y, width, height } = this.#shot.box;
    if (!clientWidth) return;
    this.#centre = {
      x: x + Math.min((scrollLeft + clientWidth / 2) / this.#scale, scrollLeft / this.#scale + width / 2),
      y: y + Math.min((scrollTop + clientHeight / 2) / this.#scale, scrollTop / this.#scale + height / 2),
    };
  }

  #followPinches() {
    let lastSpan = 0;
    /** @param {TouchEvent} event */
    const follow = (event) => {
      const [one, other] = event.touches;
      const span = one && other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
      if (one && other && lastSpan && event.type === "touchmove") {
        if (event.cancelable) event.preventDefault();
        const middle = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
        this.#zoomTo((this.#scale * span) / lastSpan, middle);
      }
      lastSpan = span;
    };
    this.#viewport.addEventListener("touchstart", follow, { passive: true });
    this.#viewport.addEventListener("touchmove", follow, { passive: false });
  }

  #followDrags() {
    let start = { x: 0, y: 0 };
    this.#viewport.addEventListener("pointerdown", (event) => {
      start = { x: event.clientX, y: event.clientY };
    });
    this.#viewport.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1) return;
      // With the pointer captured, the click that ends the drag reaches no target.
      if (Math.hypot(event.clientX - start.x, event.clientY - start.y) > CLICK_SLACK) {
        this.#viewport.setPointerCapture(event.pointerId);
      }
      if (this.#viewport.hasPointerCapture(event.pointerId))
        this.#viewport.scrollBy(-event.movementX, -event.movementY);
    });
  }
}

/**
 * Along one axis: the centre nearest to the present one from which a stretch is seen whole, or else its middle.
 * @param {number} start
 * @param {number} length
 * @param {number} centre
 * @param {number} sight
 */
function toShow(start, length, centre, sight) {
  if (length > sight) return start + length / 2;
  return Math.min(Math.max(centre, start + length - sight / 2), start + sight / 2);
}

/**
 * @param {string} name
 * @param {string} art
 * @param {() => void} onclick
 */
function zoomButton(name, art, onclick) {
  return html("button", { class: "square", "aria-label": name, title: name, onclick }, icon(art));
}
