import { html } from "../preact.js";
import { Duration, Field, Input, Select } from "./fields.js";

/** @import { useForm } from "../lib/form.js" */

export const ON_END = { remove: "Remove it", keep: "Keep it, as ended" };

/** A schedule that asks for nothing. */
export const NO_SCHEDULE = {
  start: "",
  activateAfter: "",
  startsAt: "",
  end: "",
  activeFor: "",
  endsAt: "",
  onEnd: "",
};

/**
 * The fields of a request. What is left out keeps its default, and null overrides that with "none".
 * @param {typeof NO_SCHEDULE} values
 */
export function scheduleOf(values) {
  return {
    ...(values.start === "none" && { startsAt: null }),
    ...(values.start === "span" && { activateAfter: values.activateAfter }),
    ...(values.start === "time" && { startsAt: withLocalOffset(values.startsAt) }),
    ...(values.end === "none" && { endsAt: null }),
    ...(values.end === "span" && { activeFor: values.activeFor }),
    ...(values.end === "time" && { endsAt: new Date(values.endsAt).toISOString() }),
    ...(values.onEnd && { onEnd: values.onEnd }),
  };
}

/**
 * A local time in RFC 3339. Months count in the offset of their start, so it keeps the user's.
 * @param {string} local
 */
function withLocalOffset(local) {
  const time = new Date(local);
  const minutes = -time.getTimezoneOffset();
  const clock = new Date(time.getTime() + minutes * 60_000).toISOString().slice(0, -1);
  const offset = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${clock}${minutes < 0 ? "-" : "+"}${offset}`;
}

/** @param {{ form: ReturnType<typeof useForm<typeof NO_SCHEDULE>>, unset: string }} props `unset` words the choice of nothing */
export function ScheduleFields({ form: { values, bind }, unset }) {
  const kinds = { span: "After a while", time: "At a time" };

  /** @type {(kind: string, span: "activateAfter" | "activeFor", time: "startsAt" | "endsAt") => unknown} */
  const when = (kind, span, time) => {
    if (kind === "span")
      return html`<${Field} label="After"><${Duration} required ...${bind(span)} /><//>`;
    if (kind === "time")
      return html`<${Field} label="At"><${Input} type="datetime-local" required ...${bind(time)} /><//>`;
    return html`<div />`;
  };

  return html`
    <div class="columns">
      <${Field} label="Starts"><${Select} options=${{ "": unset, none: "At once", ...kinds }} ...${bind("start")} /><//>
      ${when(values.start, "activateAfter", "startsAt")}
      <${Field} label="Ends"><${Select} options=${{ "": unset, none: "Never", ...kinds }} ...${bind("end")} /><//>
      ${when(values.end, "activeFor", "endsAt")}
      <${Field} label="At its end"><${Select} options=${{ "": unset, ...ON_END }} ...${bind("onEnd")} /><//>
    </div>`;
}
