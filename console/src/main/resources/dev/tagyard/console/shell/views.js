import { ActivityView } from "../activity/view.js";
import { EntityView } from "../entity/view.js";
import { ExploreView } from "../explore/view.js";
import { FilesView } from "../files/view.js";
import { JobsView } from "../jobs/view.js";
import { RulesView } from "../rules/view.js";
import { ScheduleView } from "../schedule/view.js";
import { TagsView } from "../tags/view.js";

/** @import { View } from "../preact.js" */
/** @import { Role } from "../api/types.js" */
/** @import { IconName } from "../ui/icon.js" */

/**
 * Every view, with the least role that may open it. Those with a `menu` are in the sidebar.
 * @type {{ path: string, role: Role, component: () => View, menu?: { label: string, icon: IconName } }[]}
 */
export const VIEWS = [
  { path: "tags", role: "reader", component: TagsView, menu: { label: "Tags", icon: "tag" } },
  {
    path: "explore",
    role: "reader",
    component: ExploreView,
    menu: { label: "Explore", icon: "search" },
  },
  { path: "entities", role: "reader", component: EntityView },
  {
    path: "schedule",
    role: "reader",
    component: ScheduleView,
    menu: { label: "Schedule", icon: "clock" },
  },
  { path: "rules", role: "admin", component: RulesView, menu: { label: "Rules", icon: "rule" } },
  {
    path: "activity",
    role: "reader",
    component: ActivityView,
    menu: { label: "Activity", icon: "activity" },
  },
  { path: "jobs", role: "reader", component: JobsView, menu: { label: "Jobs", icon: "job" } },
  {
    path: "import",
    role: "writer",
    component: FilesView,
    menu: { label: "Import", icon: "upload" },
  },
];
