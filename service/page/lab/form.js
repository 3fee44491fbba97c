// The lab's form, which this browser remembers.

import { button, field, fill, h } from "../base/dom.js";
import { keep, recall } from "../entry/storage.js";
import { dial, menu, numberBox } from "./dials.js";
import { PUBLISHED, planFor, planIn, playersOption, trialOf } from "./plan.js";

/** @typedef {import("./plan.js").Plan} Plan */

const STORED = "tablelog-lab";
const BOTS = ["default", "simple", "learned", "random"];
const GAMES_KEPT = 3;

/** @param {RuleSet[]} sets @returns {[string, string][]} */
const byTitle = (sets) => sets.map(({ name, title }) => [name, title]);

/** @param {Plan} plan @param {RuleSet} set @param {RuleSet[]} sets @param {() => void} onEdit */
function comparison(plan, set, sets, onEdit) {
  /** @param {string} beside */
  function pick(beside) {
    plan.beside = beside;
    onEdit();
  }
  const others = byTitle(sets.filter((other) => other !== set));
  const usual = Object.keys(set.house_rules).length ? "Its saved numbers" : "The published numbers";
  const choice = menu([["", "Nothing"], [PUBLISHED, usual], ...others], plan.beside, pick);
  const hint = h("small");
  function refresh() {
    choice.disabled = Object.keys(plan.sweeps).length > 0;
    choice.value = choice.disabled ? "" : plan.beside;
    const isIdle = plan.beside === PUBLISHED && !Object.keys(plan.options).length;
    fill(hint, choice.disabled ? "Several values are compared with each other." : isIdle && "Change a number first.");
  }
  return { node: h("div", {}, field("Compare with", choice), hint), refresh };
}

/** @param {Plan} plan @param {() => void} onEdit */
function playing(plan, onEdit) {
  /** @param {Partial<Plan>} change */
  function edit(change) {
    Object.assign(plan, change);
    onEdit();
  }
  const games = numberBox(plan.games, (games) => edit({ games }), { min: 1 });
  const seed = numberBox(plan.seed, (seed) => edit({ seed }), { min: 0 });
  const bots = menu(
    BOTS.map((bot) => [bot, bot]),
    plan.bot,
    (bot) => edit({ bot }),
  );
  const onchange = () => edit({ keep: keeps.checked ? GAMES_KEPT : 0 });
  const keeps = h("input", { type: "checkbox", checked: plan.keep > 0, onchange });
  return [
    h("div", { class: "row" }, field("Games", games), field("Seed", seed), field("Bot", bots)),
    h("label", { class: "check" }, keeps, "Keep three games to replay"),
  ];
}

/** @param {RuleSet[]} sets at least one @param {() => void} onChange */
export function labForm(sets, onChange) {
  const node = h("div", { class: "lab-fields" });
  /** @type {Partial<Plan> | null} */
  const stored = recall(STORED);
  /** @param {string | undefined} name */
  const setNamed = (name) => /** @type {RuleSet} */ (sets.find((set) => set.name === name) ?? sets[0]);
  let set = setNamed(stored?.rules);
  let plan = planFor(set, sets, stored ?? {});
  let refresh = () => {};

  function onEdit() {
    keep(STORED, plan);
    refresh();
    onChange();
  }

  /** @param {Partial<Plan>} wanted */
  function replace(wanted) {
    set = setNamed(wanted.rules);
    plan = planFor(set, sets, wanted);
    draw();
    onEdit();
  }

  function draw() {
    const tacit = set.options.filter((option) => option.tacit);
    const usual = [playersOption(set), ...set.options.filter((option) => !option.tacit)];
    const inSight = usual.map((option) => dial(option, plan, onEdit));
    const folded = tacit.map((option) => dial(option, plan, onEdit));
    const compared = comparison(plan, set, sets, onEdit);
    const summary = h("summary");
    const cleared = { options: {}, sweeps: {} };
    const reset = button("Put the numbers back", () => replace({ ...plan, ...cleared }), { class: "quiet" });
    refresh = () => {
      for (const part of [...inSight, ...folded, compared]) part.refresh();
      const touched = Object.keys({ ...plan.options, ...plan.sweeps });
      const hidden = tacit.map(({ name }) => name).filter((name) => touched.includes(name));
      fill(summary, hidden.length ? `More, with changes to ${hidden.join(", ")}` : "More");
      reset.disabled = !touched.length;
    };
    const games = menu(byTitle(sets), set.name, (rules) => replace({ ...plan, ...cleared, rules }));
    fill(
      node,
      field("Rules", games),
      inSight.map((row) => row.node),
      folded.length > 0 &&
        h(
          "details",
          {},
          summary,
          folded.map((row) => row.node),
        ),
      reset,
      compared.node,
      playing(plan, onEdit),
    );
    refresh();
  }

  // A browser cannot point at a wrong value that is folded away, and would just not run.
  node.addEventListener("invalid", ({ target }) => unfold(/** @type {Element} */ (target)), true);
  draw();
  return {
    node,
    trial: () => trialOf(plan, set),
    /** @param {Trial} trial */
    take: (trial) => replace(planIn(trial)),
    isUntouched: () => recall(STORED) === null,
  };
}

/** @param {Element} control */
function unfold(control) {
  control.closest("details")?.setAttribute("open", "");
}
