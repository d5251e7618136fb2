// Plays the searches that `page.rs` has written into this page. The script is the same for every
// problem.
//
// A recording holds only what changes from one step to the next. To show a step, the player applies
// all changes from the start, which takes a few milliseconds. So a step looks the same whichever way
// the reader came to it.

/**
 * One step: the line of code to highlight or -1, the number of the sentence, and the changes. Each
 * change is a list that starts with its kind in `CHANGE`.
 * @typedef {[number, number, ...number[][]]} Step
 */

/**
 * @typedef {object} Counts
 * @property {number} visited How many states have been pushed.
 * @property {number} waiting How many states the queue or stack holds.
 * @property {number} mostWaiting The most states that it has held.
 */

/**
 * One search, as `page.rs` writes it. A place is a spot in the scene that can be marked and labelled,
 * such as a cell of a maze.
 * @typedef {object} Recording
 * @property {[number, number][]} places The centre of each place.
 * @property {Step[]} steps
 * @property {number} leftOut How many steps are missing before the last one. If any are, the last
 *   step starts from an empty scene.
 * @property {Counts} end The counts at the last step.
 */

/**
 * All that is shown of a search at one step. Texts are given by their numbers.
 * @typedef {object} Frame
 * @property {number[]} marks For each place, its position in `MARKS`.
 * @property {Map<number, number>} labels The text on each place that has been labelled.
 * @property {number[]} outlined The places that this step outlines.
 * @property {number[]} states The queue from its front, or the stack from its bottom.
 * @property {number} added How many states at the end of `states` this step has added.
 * @property {number[]} taken The states that this step has taken.
 * @property {Counts} counts
 */

/**
 * The kinds of change. After its kind, a `mark` has a place and a mark, a `label` has a place and a
 * text, an `outline` has a place, and a `push` has the text that names the state.
 */
const CHANGE = { mark: 0, label: 1, outline: 2, push: 3, pop: 4, answer: 5 };

/** The names of the marks, in the order of `Mark` in `search.rs`. */
const MARKS = ["blank", "visited", "waiting", "current", "answer"];

/**
 * Each shape is an SVG path that starts from the centre of a place, which is 36 pixels wide.
 * @type {Record<string, string>}
 */
const SHAPES = {
  visited: "m-13-13h26v26h-26z",
  waiting: "m-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0z",
  current: "m-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0z",
  answer: "m-18 0l18-18l18 18l-18 18z",
  outline: "m-17-17h34v34h-34z",
};

/** Of a long queue or stack, at least this many states are listed at each end. */
const LEAST_LISTED = 3;

/** A scene with more places than this gets more of the window's height. */
const MANY_PLACES = 600;

/**
 * Finds an element that the page must have, and checks its type.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`The page has no ${selector}.`);
  }
  return element;
}

/**
 * Appends a new SVG element to `parent`, and returns it.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addSvg(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return parent.appendChild(element);
}

/**
 * @param {string} text
 * @param {string} className
 */
function listItem(text, className) {
  const item = document.createElement("li");
  item.textContent = text;
  item.className = className;
  return item;
}

/** @param {number} number */
function formatted(number) {
  return number.toLocaleString("en");
}

/** @param {Step} step */
function changesOf(step) {
  const [, , ...changes] = step;
  return changes;
}

/**
 * Applies the changes of `steps` to an empty scene.
 * @param {Step[]} steps
 * @param {number} placeCount
 * @param {boolean} isQueue
 * @returns {Frame}
 */
function replay(steps, placeCount, isQueue) {
  const counts = { visited: 0, waiting: 0, mostWaiting: 0 };
  const marks = new Array(placeCount).fill(0);
  /** @type {Frame} */
  const frame = { marks, labels: new Map(), outlined: [], states: [], added: 0, taken: [], counts };
  for (const step of steps) {
    frame.outlined = [];
    frame.taken = [];
    frame.added = 0;
    for (const [kind, first, second] of changesOf(step)) {
      if (kind === CHANGE.mark) {
        frame.marks[first] = second;
      } else if (kind === CHANGE.label) {
        frame.labels.set(first, second);
      } else if (kind === CHANGE.outline) {
        frame.outlined.push(first);
      } else if (kind === CHANGE.push) {
        frame.states.push(first);
        frame.added += 1;
        counts.visited += 1;
        counts.mostWaiting = Math.max(counts.mostWaiting, frame.states.length);
      } else if (kind === CHANGE.pop) {
        frame.taken.push(Number(isQueue ? frame.states.shift() : frame.states.pop()));
        // A stack gives up its newest state, which this very step may have added.
        if (!isQueue) {
          frame.added = Math.max(0, frame.added - 1);
        }
      }
    }
  }
  counts.waiting = frame.states.length;
  return frame;
}

/** The part of the page that shows one search. */
class SearchView {
  /**
   * @param {Element} section
   * @param {Element} code
   */
  constructor(section, code) {
    this.section = section;
    this.codeLines = [...code.querySelectorAll("li")];
    this.container = section.getAttribute("data-container");
    this.texts = (find(section, ".texts", HTMLElement).textContent ?? "").split("\n");
    /** @type {Recording} */
    this.recording = JSON.parse(find(section, "script", HTMLScriptElement).text);
    this.lastStep = this.recording.steps.length - 1;

    // One path draws all places with the same mark, which keeps a large maze quick.
    const scene = find(section, ".scene", SVGSVGElement);
    /** @type {Record<string, Element>} */
    this.paths = {};
    for (const name of Object.keys(SHAPES)) {
      this.paths[name] = addSvg(scene, "path", { class: `mark-${name}` });
    }
    this.labels = addSvg(scene, "g", { class: "label" });
    this.shownStep = -1;
  }

  /**
   * Shows the step at `position`. A search that has ended stays at its end while a longer one goes on.
   * @param {number} position
   */
  show(position) {
    const index = Math.min(position, this.lastStep);
    if (index === this.shownStep) {
      return;
    }
    this.shownStep = index;
    const { steps, places, leftOut, end } = this.recording;
    const followsGap = index === this.lastStep && leftOut > 0;
    const replayed = steps.slice(followsGap ? index : 0, index + 1);
    const frame = replay(replayed, places.length, this.container === "queue");

    const [line, sentence] = steps[index];
    const gap = followsGap ? `(Steps left out here: ${formatted(leftOut)}.) ` : "";
    find(this.section, ".sentence", HTMLElement).textContent = gap + this.texts[sentence];
    for (const [number, element] of this.codeLines.entries()) {
      element.ariaCurrent = number === line ? "step" : null;
    }
    const counts = followsGap ? end : frame.counts;
    this.showStates(frame, counts);
    this.showCounts(counts);
    this.showMarks(frame);
    this.showLabels(frame);
  }

  /** @param {Frame} frame */
  showMarks(frame) {
    /** @type {Record<string, number[]>} */
    const placesByShape = { outline: frame.outlined };
    for (const [place, mark] of frame.marks.entries()) {
      placesByShape[MARKS[mark]] ??= [];
      placesByShape[MARKS[mark]].push(place);
    }
    for (const [name, path] of Object.entries(this.paths)) {
      const centres = (placesByShape[name] ?? []).map((place) => this.recording.places[place]);
      path.setAttribute("d", centres.map(([x, y]) => `M${x} ${y}${SHAPES[name]}`).join(""));
    }
  }

  /** @param {Frame} frame */
  showLabels(frame) {
    this.labels.replaceChildren();
    for (const [place, [x, y]] of this.recording.places.entries()) {
      const number = frame.labels.get(place);
      const text = number === undefined ? "" : this.texts[number];
      if (text !== "") {
        // A longer text gets a smaller font, so that it fits its place.
        const fontSize = Math.min(20, 44 / (text.length + 0.7)).toFixed(1);
        addSvg(this.labels, "text", { x, y, "font-size": fontSize }).textContent = text;
      }
    }
  }

  /**
   * Lists the states in the queue or stack. Of a long one, only both ends are listed.
   * @param {Frame} frame
   * @param {Counts} counts
   */
  showStates({ states, added, taken }, counts) {
    const itemAt = (/** @type {number} */ index) =>
      listItem(this.texts[states[index]], index >= states.length - added ? "added" : "");
    const indexes = [...states.keys()];
    // A state takes about 8 pixels a character, and the list should fill no more than three lines.
    const list = find(this.section, ".waiting-states", HTMLElement);
    const stateWidth = 8 * (this.texts[states.at(-1) ?? 0].length + 2);
    const listed = Math.max(LEAST_LISTED, Math.floor((1.2 * list.clientWidth) / stateWidth));
    const unlisted = states.length - 2 * listed;
    let items;
    if (counts.waiting > states.length) {
      // This is the last step after a gap, so the states were pushed in steps that are left out.
      items = [listItem("not recorded", "note")];
    } else if (unlisted > 1) {
      items = [
        ...indexes.slice(0, listed).map(itemAt),
        listItem(`… ${formatted(unlisted)} more …`, "note"),
        ...indexes.slice(-listed).map(itemAt),
      ];
    } else {
      items = indexes.map(itemAt);
    }

    // What was just taken stays in sight for one step, at the end where it left.
    const takenItems = taken.map((state) => listItem(this.texts[state], "taken"));
    if (this.container === "queue") {
      list.replaceChildren(...takenItems, ...items);
    } else {
      list.replaceChildren(...items, ...takenItems.reverse());
    }
  }

  /** @param {Counts} counts */
  showCounts({ visited, waiting, mostWaiting }) {
    const order = this.container === "queue" ? "front first" : "top last";
    find(this.section, "h3", HTMLElement).textContent =
      `The ${this.container} holds ${formatted(waiting)} (${order})`;
    find(this.section, ".counts", HTMLElement).textContent =
      `States visited: ${formatted(visited)}. Longest ${this.container}: ${formatted(mostWaiting)}.`;
  }

  /** The numbers of the steps at which the search finds an answer. */
  answerSteps() {
    const { steps } = this.recording;
    const isAnswer = (/** @type {number[]} */ [kind]) => kind === CHANGE.answer;
    return [...steps.keys()].filter((index) => changesOf(steps[index]).some(isAnswer));
  }

  /** The names of the shapes that some step draws. */
  shapesInUse() {
    const names = new Set();
    for (const [kind, , mark] of this.recording.steps.flatMap(changesOf)) {
      if (kind === CHANGE.mark) {
        names.add(MARKS[mark]);
      } else if (kind === CHANGE.outline) {
        names.add("outline");
      }
    }
    return names;
  }
}

/**
 * Explains each shape that some search on the page draws.
 * @param {SearchView[]} views
 */
function fillLegend(views) {
  const containers = new Set(views.map((view) => view.container));
  const meanings = {
    visited: "visited",
    waiting: [...containers].map((name) => (name === "queue" ? "in the queue" : "on the stack")).join(" or "),
    current: "the search goes on from here",
    outline: "being looked at",
    answer: "the answer",
  };
  const inUse = new Set(views.flatMap((view) => [...view.shapesInUse()]));
  for (const [name, meaning] of Object.entries(meanings)) {
    if (inUse.has(name)) {
      const item = listItem("", "");
      const sample = addSvg(item, "svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" });
      addSvg(sample, "path", { class: `mark-${name}`, d: `M0 0${SHAPES[name]}` });
      item.append(meaning);
      find(document, ".legend", HTMLElement).append(item);
    }
  }
}

/** Handles the controls, and keeps the position: the number of the step that all searches show. */
class Player {
  /** @param {SearchView[]} views */
  constructor(views) {
    this.views = views;
    this.position = 0;
    this.lastStep = Math.max(...views.map((view) => view.lastStep));
    /** @type {number | undefined} */
    this.timer = undefined;
    this.slider = find(document, "#slider", HTMLInputElement);
    this.slider.max = String(this.lastStep);
    this.speed = find(document, "#speed", HTMLSelectElement);
    this.playButton = find(document, "#play", HTMLButtonElement);
    this.listenToControls();
    this.listenToKeys();
    this.show(0);
  }

  listenToControls() {
    find(document, "#back", HTMLButtonElement).onclick = () => this.stopAt(this.position - 1);
    find(document, "#step", HTMLButtonElement).onclick = () => this.stopAt(this.position + 1);
    this.playButton.onclick = () => this.playOrPause();
    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    this.speed.onchange = () => {
      if (this.timer !== undefined) {
        this.pause();
        this.play();
      }
    };

    const answers = this.views.flatMap((view) => view.answerSteps()).sort((a, b) => a - b);
    const nextAnswer = find(document, "#next-answer", HTMLButtonElement);
    nextAnswer.hidden = answers.length === 0;
    nextAnswer.onclick = () =>
      this.stopAt(answers.find((index) => index > this.position) ?? this.lastStep);
  }

  listenToKeys() {
    /** @type {Map<string, () => void>} */
    const actions = new Map([
      ["ArrowLeft", () => this.stopAt(this.position - 1)],
      ["ArrowRight", () => this.stopAt(this.position + 1)],
      [" ", () => this.playOrPause()],
    ]);
    /** @param {KeyboardEvent} event */
    const handle = (event) => {
      const action = actions.get(event.key);
      // With Alt, Ctrl or Meta held down, a key is one of the browser's own shortcuts.
      if (action === undefined || event.altKey || event.ctrlKey || event.metaKey) {
        return;
      }
      // The control that has the focus would otherwise act on the key too. A button does so when
      // the space bar comes up again.
      event.preventDefault();
      if (event.type === "keydown") {
        action();
      }
    };
    document.addEventListener("keydown", handle);
    document.addEventListener("keyup", handle);
  }

  /** @param {number} position */
  show(position) {
    this.position = Math.max(0, Math.min(position, this.lastStep));
    this.slider.value = String(this.position);
    find(document, "#position", HTMLElement).textContent =
      `Step ${formatted(this.position + 1)} of ${formatted(this.lastStep + 1)}`;
    for (const view of this.views) {
      view.show(this.position);
    }
  }

  /** @param {number} position */
  stopAt(position) {
    this.pause();
    this.show(position);
  }

  playOrPause() {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    if (this.position === this.lastStep) {
      this.show(0);
    }
    this.play();
  }

  play() {
    // A screen cannot show hundreds of frames a second, so high speeds skip steps.
    const stepsPerSecond = Number(this.speed.value);
    const stride = Math.ceil(stepsPerSecond / 25);
    const advance = () => {
      this.show(this.position + stride);
      if (this.position === this.lastStep) {
        this.pause();
      }
    };
    this.timer = window.setInterval(advance, (1000 * stride) / stepsPerSecond);
    this.playButton.textContent = "Pause";
  }

  pause() {
    window.clearInterval(this.timer);
    this.timer = undefined;
    this.playButton.textContent = "Play";
  }
}

const listings = document.querySelectorAll(".code");
const views = [...document.querySelectorAll(".search")].map(
  (section, index) => new SearchView(section, listings[index]),
);
const { classList } = find(document, "main", HTMLElement);
classList.toggle("single", views.length === 1);
classList.toggle("large", views.some((view) => view.recording.places.length > MANY_PLACES));
fillLegend(views);
new Player(views);
