/** Whose library this tab shows. It stands in the address, so each tab keeps its own. */

import { stored } from "../stored";

export const SPACE_NAME = "(?!all$)[a-z0-9][a-z0-9_\\-]{0,63}";

const last = stored("space", "me");
const asked = new URLSearchParams(location.search).get("space");
if (asked && new RegExp(`^${SPACE_NAME}$`).test(asked)) last.value = asked;

export const space = last.value;
history.replaceState(history.state, "", `?space=${space}${location.hash}`);
