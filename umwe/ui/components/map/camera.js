// Turns a map's coordinates into pixels. It frames given bounds until the user zooms or pans.

export const MARGIN = 26;
const MOST_ZOOM = 60;
const DRAG_PIXELS = 4;

export class Camera {
  /** `onchange` is called after each zoom or pan by the user. */
  constructor(onchange) {
    this.onchange = onchange;
    this.width = this.height = 1;
    this.framed = { left: -1, right: 1, bottom: -1, top: 1 };
    this.chosen = null; // The bounds that the user zoomed or panned to.
  }

  get bounds() {
    return this.chosen ?? this.framed;
  }

  /** How many times closer than the whole picture the view is. */
  get zoom() {
    return (this.framed.right - this.framed.left) / (this.bounds.right - this.bounds.left);
  }

  x(value) {
    const { left, right } = this.bounds;
    return MARGIN + (value - left) / (right - left) * (this.width - 2 * MARGIN);
  }

  y(value) {
    const { bottom, top } = this.bounds;
    return MARGIN + (top - value) / (top - bottom) * (this.height - 2 * MARGIN);
  }

  /** Come `factor` times closer, keeping the pixel (x, y) where it is. */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    if (this.zoom * factor > MOST_ZOOM) return;
    const { left, right, bottom, top } = this.bounds;
    const fixedX = left + (x - MARGIN) / (this.width - 2 * MARGIN) * (right - left);
    const fixedY = top - (y - MARGIN) / (this.height - 2 * MARGIN) * (top - bottom);
    const closer = (edge, fixed) => fixed + (edge - fixed) / factor;
    this.choose({
      left: closer(left, fixedX),
      right: closer(right, fixedX),
      bottom: closer(bottom, fixedY),
      top: closer(top, fixedY),
    });
  }

  /** Move the picture by some pixels. */
  panBy(pixelsRight, pixelsDown) {
    const { left, right, bottom, top } = this.bounds;
    const dx = pixelsRight / (this.width - 2 * MARGIN) * (right - left);
    const dy = pixelsDown / (this.height - 2 * MARGIN) * (top - bottom);
    this.choose({ left: left - dx, right: right - dx, bottom: bottom + dy, top: top + dy });
  }

  /** Show these bounds from now on, or with null go back to framing the picture. */
  choose(bounds) {
    this.chosen = bounds;
    this.onchange();
  }

  /**
   * Let the user drag and zoom a canvas, and call `onclick` for a press that is no drag.
   *
   * The wheel zooms only with Ctrl (as a pinch on a trackpad does), and a finger pans only once the
   * view is zoomed, so that the page can still be scrolled.
   */
  listenTo(canvas, onclick) {
    let last = null;
    let dragging = false;
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const factor = Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100);
      this.zoomBy(factor, event.offsetX, event.offsetY);
    }, { passive: false });
    canvas.addEventListener("dblclick", (event) => this.zoomBy(2, event.offsetX, event.offsetY));
    canvas.addEventListener("pointerdown", (event) => {
      last = event;
      dragging = false;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!last || (event.pointerType === "touch" && !this.chosen)) return;
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      dragging ||= Math.hypot(dx, dy) > DRAG_PIXELS;
      if (!dragging) return;
      last = event;
      this.panBy(dx, dy);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (last && !dragging) onclick(event);
      last = null;
    });
    canvas.addEventListener("pointercancel", () => (last = null));
  }
}
