// Shows the frames that Python draws and reports the reader's moves. It does no mathematics.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PLAY_MS = 4000;

function base64(view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  return bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function add(parent, tag, className, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }, properties));
}

function render({ model, el }) {
  const { alt, width, height, playSteps } = model.get("setup");
  const root = add(el, "div", "pcalearn-live tex2jax_ignore mathjax_ignore");
  const stage = add(root, "div", "pcalearn-stage");
  const image = add(stage, "img", "", { alt, width, height, draggable: false });
  const footer = add(root, "div", "pcalearn-footer");
  const play = playSteps && add(footer, "button", "jupyter-button", { textContent: "Play" });
  const reset = add(footer, "button", "jupyter-button", { textContent: "Reset" });
  const caption = add(footer, "div", "pcalearn-caption", { role: "status" });
  const error = add(root, "pre", "pcalearn-error", { role: "alert" });
  root.style.maxWidth = `${width}px`;

  // One message is in flight at a time. A newer move of the same thing replaces one that waits.
  const waiting = [];
  let inFlight = false;
  function sendNext() {
    inFlight = waiting.length > 0;
    if (inFlight) model.send(waiting.shift());
  }
  function send(message) {
    const last = waiting.at(-1);
    if (last && ["kind", "name", "index"].every((key) => last[key] === message[key])) {
      waiting.pop();
      if (message.kind === "nudge") Object.assign(message, { x: message.x + last.x, y: message.y + last.y });
    }
    waiting.push(message);
    if (!inFlight) sendNext();
  }

  const handles = [];
  function addHandle() {
    const handle = add(stage, "button", "pcalearn-handle");
    const report = (kind, x, y) => send({ kind, name: handle.spec.name, index: handle.spec.index, x, y });
    let grip, last;
    handle.onpointerdown = (event) => {
      const box = handle.getBoundingClientRect();
      grip = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
      last = null;
      handle.setPointerCapture(event.pointerId);
    };
    // Where a browser has the raw event, that comes without waiting for the screen's next frame.
    handle.onpointerrawupdate = handle.onpointermove = (event) => {
      const place = `${event.clientX} ${event.clientY}`;
      if (!handle.hasPointerCapture(event.pointerId) || place === last) return;
      last = place;
      const box = image.getBoundingClientRect();
      const [x, y] = [event.clientX - grip[0], event.clientY - grip[1]];
      report("drag", (x - box.left) / box.width, (box.bottom - y) / box.height);
    };
    handle.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      report("nudge", ...ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)));
    };
    return handle;
  }

  let timer = null;
  function setPlaying(playing) {
    clearInterval(timer);
    timer = null;
    if (play) play.textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    const steps = Math.ceil(playSteps / 120);
    const tick = () => inFlight || send({ kind: "play", steps });
    timer = setInterval(tick, Math.min((PLAY_MS * steps) / playSteps, 900));
    tick();
  }
  if (play) play.onclick = () => setPlaying(timer === null);
  reset.onclick = () => {
    setPlaying(false);
    send({ kind: "reset" });
  };
  // JupyterLab would take Enter to mean "edit this cell".
  footer.onkeydown = (event) => event.key === "Enter" && !event.shiftKey && event.stopPropagation();

  function show() {
    const frame = model.get("frame");
    // A blob URL would cost a trip through the browser's network process on every frame.
    image.src = `data:image/jpeg;base64,${base64(frame.jpeg)}`;
    caption.textContent = frame.caption.replaceAll(" %", "\u00a0%");
    error.textContent = frame.error;
    while (handles.length > frame.handles.length) handles.pop().remove();
    frame.handles.forEach((spec, i) => {
      const handle = (handles[i] ??= addHandle());
      handle.spec = spec;
      handle.title = handle.ariaLabel = `${spec.label.trim()}: drag, or use the arrow keys`;
      Object.assign(handle.style, { left: `${100 * spec.x}%`, top: `${100 * (1 - spec.y)}%` });
    });
    if (frame.atEnd) setPlaying(false);
    sendNext();
  }
  model.on("change:frame", show);
  show();

  let pixels = 2 * width;
  const resizing = new ResizeObserver(() => {
    // The caption may grow but never shrinks, so the page below does not bob.
    if (image.clientWidth) caption.style.minHeight = `${caption.offsetHeight}px`;
    const needed = Math.round(image.clientWidth * devicePixelRatio);
    if (needed && needed !== pixels) send({ kind: "size", pixels: (pixels = needed) });
  });
  resizing.observe(image);
  resizing.observe(caption);

  return () => {
    setPlaying(false);
    resizing.disconnect();
    model.off("change:frame", show);
  };
}

export default { render };
