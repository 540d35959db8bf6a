// The method switch: a panel beside the paper, which runs a paper's method on whatever lies there.
import { packed } from "../engine/client.js";
import { Camera } from "../page/camera.js";
import { button, element, html, iconButton } from "../page/dom.js";
import { isBlank } from "../page/sheets/sheets.js";
import { sourceOf } from "../page/trace/file.js";
import { packStrokes } from "../page/trace/packing.js";
import { go } from "./address.js";
import { Lab } from "./lab.js";
import { CUT, chainSettings, ELONGATION, SEED, slider } from "./sliders.js";

/** @import { Paper } from "../page/view/paper.js" */
/** @import { Session } from "../page/trace/session.js" */
/** @import { Sheet } from "../page/sheets/sheets.js" */
/** @import { Experiment } from "./types.js" */

/** By their names in the URL. @type {Map<string, Experiment>} */
const METHODS = new Map([
  [
    "upwrite",
    {
      title: "Upwrite",
      text: "Our method, which extends both papers, and the one that Export saves. These are its ellipses and chunks.",
      job: "methods.upwrite",
    },
  ],
  [
    "chain",
    {
      title: "Chain, 1995",
      text: "Parui, Datta and Pal's chain as published, on 300 points of your ink. It suits one arc, such as an S. Lengths are in hundredths of the ink's size.",
      job: "methods.chain",
      settings: chainSettings(1, 12, { sweeps: 2500 }),
    },
  ],
  [
    "quadratic",
    {
      title: "Quadratic, 1992",
      text: "Alder and Attikiouzel's quadratic net as published, on up to 1,200 points of your ink. It suits a letter or a word. We also end a chunk where it drifts from its arc.",
      job: "methods.quadratic",
      settings: [
        slider("neurons", "Neurons at the start", [10, 400, 10], 240),
        ELONGATION,
        slider("em_steps", "Most steps of EM", [0, 60, 1], 30),
        CUT,
        SEED,
      ],
    },
  ],
]);

export class Methods {
  #body = html("div", { class: "body" });
  #choices = new Map(
    [...METHODS].map(([name, { title }]) => {
      const [word, year = "ours"] = title.split(", ");
      const choice = html("button", { type: "button", "aria-label": title }, word, html("small", {}, year));
      return [name, Object.assign(choice, { onclick: () => go(name) })];
    }),
  );
  #panel = html(
    "aside",
    { id: "methods", class: "panel", "aria-label": "Method", hidden: true },
    html(
      "div",
      { class: "top" },
      html("div", { class: "switch", role: "group", "aria-label": "Methods" }, ...this.#choices.values()),
      iconButton("Close the methods", "close", () => go()),
    ),
    this.#body,
  );
  /** @type {Lab | undefined} */
  #lab;
  /** The sheet that the lab was last given. @type {Sheet | undefined} */
  #sheet;
  #session;
  #paper;

  /**
   * @param {Session} session
   * @param {Paper} paper
   */
  constructor(session, paper) {
    this.#session = session;
    this.#paper = paper;
    element("dock", HTMLElement).after(this.#panel);
    this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && go());
    element("surface", HTMLElement).addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
      if (buttons === 0) this.#lab?.pointAt([clientX, clientY]);
    });
  }

  /** @param {string} name Any but a method's closes the panel. */
  show(name) {
    const method = METHODS.get(name);
    const wasOpen = !this.#panel.hidden;
    this.#lab?.stop();
    this.#lab = this.#sheet = this.#paper.lens = undefined;
    this.#panel.hidden = !method;
    document.body.classList.toggle("with-methods", Boolean(method));
    if (method) this.#open(name, method);
    else this.#body.replaceChildren();
    if (wasOpen === Boolean(method)) return;
    this.#paper.fit();
    (this.#choices.get(name) ?? button("method")).focus();
  }

  /** Run again, if the paper holds something new. */
  async refresh() {
    const { sheet } = this.#session;
    if (!this.#lab || sheet === this.#sheet) return;
    this.#sheet = sheet;
    if (sheet.kind === "pen") {
      const { width, height, strokes } = sheet;
      const source = { kind: "pen", ...packStrokes(strokes), penWidth: strokes[0]?.width, width, height };
      return this.#lab.run(isBlank(sheet) ? {} : { source });
    }
    // If the frame cannot be cut out, the page's own trace says why.
    const source = await sourceOf(sheet).catch(() => undefined);
    if (source && sheet === this.#sheet)
      this.#lab?.run({ source: packed(source, sheet.page), keep_rules: sheet.keepRules });
  }

  /**
   * @param {string} name
   * @param {Experiment} method
   */
  #open(name, method) {
    const lab = new Lab({ ...method, needsInk: true }, () => this.#paper.repaint());
    this.#lab = lab;
    for (const [key, choice] of this.#choices) choice.ariaPressed = String(key === name);
    lab.element.querySelector(".report")?.append(lab.legend);
    const how = html("a", { href: "#how", class: "link" }, "How it works");
    this.#body.replaceChildren(lab.element, html("p", { class: "about" }, method.text), how);
    this.#paper.lens = {
      cover: this.#panel,
      pick: (point) => lab.pointAt(point),
      paint(brush) {
        if (!lab.backdrop) return;
        const { camera } = brush;
        const { scale, x, y } = camera.from(lab.backdrop.origin);
        brush.camera = new Camera(scale * lab.backdrop.unit, x, y);
        lab.paint(brush);
        brush.camera = camera;
      },
    };
    this.refresh();
  }
}
