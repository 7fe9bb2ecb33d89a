import type { Choice, Menu } from "../../prompt/menus";
import { t } from "../../shared/text";

const KEY = "chat-pinned-models";

const pinned = () => (localStorage.getItem(KEY) ?? "").split("\n").filter(Boolean);

function toggle(model: string) {
  const others = pinned().filter((other) => other !== model);
  localStorage.setItem(KEY, (pinned().includes(model) ? others : [...others, model]).join("\n"));
}

function pinnedFirst(choices: Choice[]): Choice[] {
  const pins = pinned();
  const isPinned = ({ detail = "" }: Choice) => pins.includes(detail);
  const mark = (choice: Choice): Choice => ({ ...choice, note: t("chat-pinned") });
  return [...choices.filter(isPinned).map(mark), ...choices.filter((choice) => !isPinned(choice))];
}

/** The menu of models, in which any can be pinned to the top. A row's detail names its model. */
export function withPins(menu: Menu): Menu {
  return {
    ...menu,
    choices: menu.choices.then(pinnedFirst),
    aside: {
      keys: "Mod+P",
      label: ({ note }) => (note ? t("chat-unpin") : t("chat-pin")),
      run({ detail = "" }) {
        toggle(detail);
        return menu.choices.then(pinnedFirst);
      },
    },
  };
}
