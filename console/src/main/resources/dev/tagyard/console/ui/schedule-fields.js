import { instantOf, localOf } from "../lib/time.js";
import { html } from "../preact.js";
import { Duration, Field, Input, Select } from "./fields.js";

/** @import { Tagging } from "../api/types.js" */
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
    ...(values.start === "time" && { startsAt: instantOf(values.startsAt) }),
    ...(values.end === "none" && { endsAt: null }),
    ...(values.end === "span" && { activeFor: values.activeFor }),
    ...(values.end === "time" && { endsAt: instantOf(values.endsAt) }),
    ...(values.onEnd && { onEnd: values.onEnd }),
  };
}

/**
 * A tagging's present schedule, as the form shows it.
 * @param {Tagging} tagging
 */
export function valuesOfSchedule({ startsAt, endsAt, onEnd }) {
  return {
    ...NO_SCHEDULE,
    start: startsAt ? "time" : "none",
    startsAt: startsAt ? localOf(startsAt) : "",
    end: endsAt ? "time" : "none",
    endsAt: endsAt ? localOf(endsAt) : "",
    onEnd,
  };
}

/** @param {{ form: ReturnType<typeof useForm<typeof NO_SCHEDULE>>, defaults?: boolean }} props `defaults` offers those of the tag */
export function ScheduleFields({ form: { values, bind }, defaults }) {
  const unset = defaults && { "": "The tag's default" };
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
      <${Field} label="Starts"><${Select} options=${{ ...unset, none: "At once", ...kinds }} ...${bind("start")} /><//>
      ${when(values.start, "activateAfter", "startsAt")}
      <${Field} label="Ends"><${Select} options=${{ ...unset, none: "Never", ...kinds }} ...${bind("end")} /><//>
      ${when(values.end, "activeFor", "endsAt")}
      <${Field} label="At its end"><${Select} options=${{ ...unset, ...ON_END }} ...${bind("onEnd")} /><//>
    </div>`;
}
