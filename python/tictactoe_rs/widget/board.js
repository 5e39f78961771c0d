// Draws the scene that Python sends, and reports clicks. No rule of the game lives here.

const SHAPES = `<svg viewBox="0 0 100 100" aria-hidden="true">
  <path d="M28 28 72 72M72 28 28 72"/><circle cx="50" cy="50" r="25"/></svg><b></b><span></span>`;

// Text that grows comes after the board and the buttons, so that those never move.
const LAYOUT = `
  <div class="ttt-game">
    <div class="ttt-heading">
      <span class="ttt-status" role="status"></span>
      <span class="ttt-clock"></span>
      <span class="ttt-rule"></span>
    </div>
    <div class="ttt-scroll"><div class="ttt-board" role="group"></div></div>
    <div class="ttt-controls">
      <button data-action="undo">Undo</button>
      <button data-action="new">New game</button>
      <button data-action="review"></button>
    </div>
    <div class="ttt-controls">
      <button data-action="ask"></button>
      <button data-action="back">Back to the review</button>
    </div>
    <div class="ttt-messages">
      <span class="ttt-notice" role="alert"></span> <span class="ttt-remark"></span>
      <span class="ttt-lingering"></span>
    </div>
  </div>
  <div class="ttt-side">
    <div class="ttt-settings">
      <label>Opponent <select data-action="opponent"></select></label>
      <label>You play <select data-action="human"><option>X</option><option>O</option></select></label>
      <label>Hints <input type="checkbox" data-action="hints"></label>
    </div>
    <div class="ttt-history" role="group" aria-label="History"></div>
  </div>
  <div class="ttt-review" role="region" aria-label="Findings" aria-live="polite">
    <div class="ttt-summary"></div>
    <div class="ttt-move"></div>
    <div class="ttt-reason"></div>
    <div class="ttt-key"></div>
  </div>
  <pre class="ttt-output" role="log" aria-label="Output" tabindex="0"></pre>`;

const NOT_CONNECTED = "Not connected. Run the cell again to play.";
const WAITING = "Waiting for the kernel, which is busy or not connected.";
// In milliseconds: how long the page waits before it says so.
const PATIENCE = 1500;
const LONG_THOUGHT = 3000;
// A change that comes this soon after a key is that key's doing.
const SAME_PRESS = 150;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function button(action, index) {
  const node = element("button", `ttt-${action}`);
  Object.assign(node.dataset, { action, index });
  node.tabIndex = -1;
  return node;
}

// A screen reader repeats a live region whenever it is written, so write only what is new.
function setText(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

// Of each group of buttons Tab reaches one, and the arrow keys the others.
function setTabStop(group, stop) {
  for (const node of group.querySelectorAll('[tabindex="0"]')) node.tabIndex = -1;
  stop.tabIndex = 0;
}

function buildBoard(board, { rows, cols, row_labels, col_labels }) {
  const unit = Math.min(72, Math.max(26, 2 * Math.floor(210 / Math.max(rows, cols))));
  // The status, the buttons and the notebook's own bars must fit in the window too.
  board.style.setProperty("--ttt-unit", `clamp(15px, (100vh - 290px) / ${rows} - 2px, ${unit}px)`);
  board.style.setProperty("--ttt-cols", cols);
  board.style.setProperty("--ttt-gap", unit < 44 ? "2px" : "3px");
  board.setAttribute("aria-label", `Board, ${rows} by ${cols}`);
  const number = (text) =>
    Object.assign(element("div", "ttt-number", text), { ariaHidden: "true" });
  board.replaceChildren(number(""), ...col_labels.map(number));
  for (let index = 0; index < rows * cols; index++) {
    if (index % cols === 0) board.append(number(row_labels[index / cols]));
    board.append(Object.assign(button("play", index), { innerHTML: SHAPES }));
  }
  setTabStop(board, board.querySelector("button"));
}

function drawBoard(board, scene) {
  board.dataset.turn = scene.open ? scene.turn : "";
  const { signs = {}, shaded = [], attacker = "" } = scene.review;
  board.dataset.attacker = attacker;
  board.querySelectorAll("button").forEach((cell, index) => {
    const mark = scene.cells[index] === "." ? "" : scene.cells[index];
    const hint = mark ? "" : (scene.hints?.[index] ?? "");
    const [sign = "", side = ""] = signs[index] ?? [];
    const [isStar, number] = [sign.startsWith("★"), sign.replace("★", "")];
    const [wins, last] = [scene.line.includes(index), scene.last.includes(index)];
    const row = scene.row_labels[Math.floor(index / scene.cols)];
    const col = scene.col_labels[index % scene.cols];
    const place = scene.named ? col + row : `Row ${row}, column ${col}`;
    const threat = shaded.includes(index) && "threat";
    const facts = [mark || "empty", hint, last && "last move", wins && "winning line", threat];
    facts.push(isStar && "better", number && `move ${number} of the line, by ${side}`);
    const label = `${place}: ${facts.filter(Boolean).join(", ")}`;
    if (cell.getAttribute("aria-label") === label) return;
    cell.setAttribute("aria-label", label);
    const [word, , moves = ""] = hint.split(" ");
    Object.assign(cell.dataset, { mark, hint: word, side });
    cell.classList.toggle("ttt-star", isStar);
    setText(cell.querySelector("b"), sign);
    cell.classList.toggle("ttt-wins", wins);
    cell.classList.toggle("ttt-last", last);
    cell.classList.toggle("ttt-threat", threat && !wins);
    setText(cell.lastChild, sign ? "" : hint);
    // The style sheet shows this in place of the words where a cell is small.
    cell.lastChild.dataset.short = sign ? "" : word.charAt(0).toUpperCase() + moves;
    cell.lastChild.classList.toggle("ttt-long", moves.length > 1);
  });
}

// Where the board is too wide even with its smallest cells, it scrolls to the last move.
function showLastMove(scroller) {
  const cell = scroller.querySelector(".ttt-last")?.getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  if (!cell) return;
  scroller.scrollLeft += Math.max(0, cell.right + 4 - view.right) + Math.min(0, cell.left - view.left);
}

function drawHistory(history, scene) {
  while (history.children.length > scene.history.length) history.lastChild.remove();
  scene.history.forEach((text, index) => {
    const entry = history.children[index] ?? history.appendChild(button("jump", index));
    const [verdict = "", sign = ""] = scene.errors[index] ?? [];
    setText(entry, index ? `${index}. ${text} ${sign}`.trim() : text);
    Object.assign(entry, { title: verdict }).dataset.verdict = verdict;
    entry.setAttribute("aria-current", index === scene.at);
    entry.classList.toggle("ttt-ahead", index > scene.at);
  });
  const current = history.children[scene.at];
  setTabStop(history, current);
  // Not scrollIntoView, which would scroll the notebook too.
  const margin = 2 * current.offsetHeight;
  const lowest = current.offsetTop + current.offsetHeight + margin - history.clientHeight;
  history.scrollTop = Math.min(Math.max(history.scrollTop, lowest), current.offsetTop - margin);
}

function drawSettings(control, scene, browsed) {
  const opponent = control("opponent");
  if (Array.from(opponent.options, ({ text }) => text).join() !== scene.opponents.join()) {
    opponent.replaceChildren(...scene.opponents.map((name) => new Option(name)));
  }
  if (browsed !== opponent) opponent.selectedIndex = scene.opponent;
  if (browsed !== control("human")) control("human").value = scene.human;
  control("human").disabled = scene.opponent === 0;
  setText(control("review"), scene.thinking === "review" ? "Stop" : "Review");
  control("review").setAttribute("aria-disabled", scene.history.length < 2);
  control("hints").checked = scene.wants_hints;
  control("undo").setAttribute("aria-disabled", !scene.can_undo);
  setText(control("ask"), `Ask ${scene.turn} to move`);
  control("back").hidden = !scene.can_go_back;
  control("ask").hidden = !scene.can_ask;
}

// What a notebook would take for a command, were it not pressed in the widget.
function isPlain({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isCommand = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
  return !isCommand && key !== "Escape" && !/^F\d/.test(key);
}

// Only Jupyter can tell whether the kernel is gone. Elsewhere a click that gets no answer shows it.
function watchKernel(model, onClosing) {
  const manager = model.widget_manager;
  const kernel = manager?.kernel;
  let session, hasRestarted;
  // A restart from another tab shows only in the kernel's messages. The old kernel answers the
  // request to shut down, unless it hangs. The new one has a new session, but may not be heard yet.
  function onMessage(_, { header, parent_header: request }) {
    session ??= header.session;
    hasRestarted ||= request?.msg_type === "shutdown_request" || header.session !== session;
  }
  kernel?.iopubMessage?.connect(onMessage);
  // A notebook whose tab is closed lets go of its kernel first, and of its widgets only then.
  const closing = manager?.context?.sessionContext?.disposed;
  closing?.connect(onClosing);
  return {
    stop() {
      kernel?.iopubMessage?.disconnect(onMessage);
      closing?.disconnect(onClosing);
    },
    async isCutOff(id) {
      const isDown = kernel?.isDisposed || (kernel?.connectionStatus ?? "connected") !== "connected";
      if (hasRestarted || isDown) return true;
      try {
        return (await manager.get_model(id)).comm_live === false;
      } catch {
        return false;
      }
    },
  };
}

function moveFocus(event, button, group, width) {
  const buttons = group.querySelectorAll("button");
  const index = Number(button.dataset.index);
  const first = width > 1 ? index - (index % width) : 0;
  const last = (width > 1 ? first + width : buttons.length) - 1;
  const target = {
    ArrowLeft: Math.max(index - 1, first),
    ArrowRight: Math.min(index + 1, last),
    ArrowUp: index - width,
    ArrowDown: index + width,
    Home: first,
    End: last,
  }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  buttons[target]?.focus();
}

function render({ model, el }) {
  // The root takes the focus of a click beside the buttons, which would go to the notebook.
  const root = Object.assign(element("div", "ttt"), { innerHTML: LAYOUT, tabIndex: -1 });
  el.append(root);
  const part = (name) => root.querySelector(`.ttt-${name}`);
  const control = (action) => root.querySelector(`[data-action="${action}"]`);
  const focused = () => root.getRootNode().activeElement;
  const [board, history] = [part("board"), part("history")];
  const view = Math.random().toString(36);
  const kernel = watchKernel(model, () => announce("hidden"));
  let scene, thinkingSince, waitingSince, lingeringSince, cutOff;
  // A list that the keys are moving through, and when a key last did so.
  let browsed, browsedAt;

  function draw() {
    const [before, hadFocus] = [scene, root.contains(focused())];
    scene = model.get("_scene");
    if (scene.rows !== before?.rows || scene.cols !== before?.cols) buildBoard(board, scene);
    if (scene.heard !== before?.heard) stopWaiting();
    if (scene.thinking !== before?.thinking || scene.changes !== before?.changes) {
      thinkingSince = scene.thinking ? Date.now() : undefined;
    }
    drawBoard(board, scene);
    drawHistory(history, scene);
    drawSettings(control, scene, browsed);
    if (scene.changes !== before?.changes) showLastMove(part("scroll"));
    if (scene.lingering !== before?.lingering) lingeringSince = Date.now();
    for (const name of ["rule", "output"]) setText(part(name), scene[name]);
    for (const name of ["summary", "move", "reason", "key"]) setText(part(name), scene.review[name]);
    part("review").classList.toggle("ttt-unused", !scene.review.summary);
    if (scene.output !== before?.output) part("output").scrollTop = part("output").scrollHeight;
    drawMessages();
    if (hadFocus && (!root.contains(focused()) || focused().hidden)) {
      board.querySelector('[tabindex="0"]').focus();
    }
    if (before && scene.changes !== before.changes) {
      model.set("_seen", scene.changes);
      model.save_changes();
    }
  }

  // These change with time too.
  function drawMessages() {
    const since = (start) => Date.now() - (start ?? Date.now());
    const isStuck = since(waitingSince) > PATIENCE;
    const notice = cutOff ? NOT_CONNECTED : isStuck ? WAITING : scene.notice;
    const thought = cutOff ? 0 : since(thinkingSince);
    setText(part("status"), cutOff ? "Not connected" : scene.status);
    // A search of ours ends within moments of being abandoned, which is not worth a word.
    setText(part("lingering"), !cutOff && since(lingeringSince) > PATIENCE ? scene.lingering : "");
    setText(part("clock"), thought > LONG_THOUGHT ? `${Math.floor(thought / 1000)} s` : "");
    setText(part("notice"), notice);
    setText(part("remark"), notice ? "" : scene.remark);
    root.classList.toggle("ttt-cut-off", Boolean(cutOff));
  }

  function stopWaiting() {
    waitingSince = undefined;
    for (const cell of board.querySelectorAll(".ttt-sent")) cell.classList.remove("ttt-sent");
  }

  async function checkConnection() {
    cutOff = await kernel.isCutOff(scene.id);
    if (cutOff) stopWaiting();
    drawMessages();
  }

  function send(action, index) {
    waitingSince ??= Date.now();
    checkConnection();
    model.send({ action, index: Number(index), turning: scene.turning });
  }

  function onClick(event) {
    const target = event.target.closest("button");
    const { action, index = 0 } = target?.dataset ?? {};
    const isSecondClick = action === "play" && event.detail > 1;
    const isShiftEnter = event.detail === 0 && event.shiftKey;
    if (!action || isSecondClick || isShiftEnter) return;
    if (action === "play") target.classList.add("ttt-sent");
    send(action, index);
  }

  // A closed list reports each entry that the keys pass, but only the last is the choice.
  // An open one hides its keys from the page, and reports only the choice.
  function onChange({ target }) {
    browsed = target;
    const isByKey = performance.now() - browsedAt < SAME_PRESS;
    if (!isByKey || !target.matches("select")) choose();
  }

  function choose() {
    const control = browsed;
    browsed = undefined;
    if (control) send(control.dataset.action, control.selectedIndex ?? control.checked);
  }

  function leave() {
    focused()?.blur();
    el.closest(".jp-Cell")?.focus({ preventScroll: true });
  }

  function fit() {
    const room = root.clientWidth / scene.cols;
    root.classList.toggle("ttt-tight", room < 22);
    showLastMove(part("scroll"));
    // The history can scroll to its move only once it is on the page.
    drawHistory(history, scene);
  }

  function announce(action) {
    try {
      model.send({ action, index: 0, view });
    } catch {
      // The kernel is gone, so there is nobody to tell.
    }
  }

  function onKey(event) {
    const [target] = event.composedPath();
    if (!(target instanceof Node) || !root.contains(target)) return;
    if (event.key === "Escape") leave();
    // These open a list, which then reports no change if the entry that it shows is chosen.
    if ([" ", "F4"].includes(event.key) || event.altKey) choose();
    if (!isPlain(event)) return;
    event.stopImmediatePropagation();
    const isChoosing = event.key === "Enter" || event.key === " ";
    browsedAt = isChoosing || event.key === "Tab" ? undefined : performance.now();
    if (event.key === "Enter") choose();
    if (board.contains(target)) moveFocus(event, target, board, scene.cols);
    if (history.contains(target)) moveFocus(event, target, history, 1);
  }

  const listening = new AbortController();
  // On the window and on the way down, which is before any notebook can see the key.
  window.addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
  root.addEventListener("click", onClick);
  root.addEventListener("change", onChange);
  root.addEventListener("focusout", choose);
  root.addEventListener("pointerdown", () => {
    browsedAt = undefined;
    choose();
  });
  window.addEventListener("pagehide", () => announce("hidden"), { signal: listening.signal });
  for (const group of [board, history]) {
    group.addEventListener(
      "focusin",
      ({ target }) => target.matches("button") && setTabStop(group, target),
    );
  }
  model.on("change:_scene", draw);
  model.on("comm_live_update", checkConnection);
  draw();
  checkConnection();
  announce("shown");
  const resizing = new ResizeObserver(fit);
  resizing.observe(root);
  const timer = setInterval(checkConnection, 250);
  return () => {
    announce("hidden");
    kernel.stop();
    listening.abort();
    resizing.disconnect();
    clearInterval(timer);
    model.off("change:_scene", draw);
    model.off("comm_live_update", checkConnection);
  };
}

export default { render };
