// The status line, the progress bar, and the controls that depend on the session's state.
import { button, counted, element } from "./dom.js";
import { isBlank } from "./sheets.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function updateSummary(session) {
  const { sheet, history, tracing, preloading, drawing } = session;
  setText("status", statusOf(session));
  const name = sheet.kind === "file" ? sheet.file.name : sheet.kind === "sample" ? "Sample" : "";
  setText("source-name", preloading && !tracing ? "Loading the tracer…" : name);

  const work = tracing ?? preloading;
  Object.assign(element("progress", HTMLProgressElement), { hidden: !work, value: work?.progress ?? 0 });
  element("invitation", HTMLElement).hidden = sheet.kind !== "sample" && !isBlank(sheet);
  button("undo").disabled = !history.canStep(-1);
  button("redo").disabled = !history.canStep(1);
  button("clear").disabled = isBlank(sheet);
  button("download").disabled = !drawing;
}

/** @param {Session} session */
function statusOf({ sheet, tracing, drawing }) {
  if (tracing) return tracing.stage === "loading" ? "Loading the tracer…" : "Tracing…";
  if (drawing) return counted(drawing.strokes.length, "stroke");
  return isBlank(sheet) ? counted(0, "stroke") : "Not traced";
}

/**
 * Screen readers announce every write to the status, so text is written only when it changes.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}
