// The Watch view: one strategy step by step, or two in a race.

import { choiceIn, listIn, numberIn, remember, remembered } from "./address.js";
import { troubleOf } from "./ask.js";
import { byId, counted, enable, grouped, menu, onClick, sizeMenu, toggle } from "./dom.js";
import { showTrouble } from "./panel.js";
import { Racer } from "./racer.js";

/** @import { About, View } from "./types.d.ts" */

/** In steps a second. */
const SPEEDS = [1, 2, 5, 10, 30, 100, 1000];
const MOST_FRAMES_A_SECOND = 30;
/** While it plays, in milliseconds. */
const ADDRESS_INTERVAL = 1000;
/** For so many milliseconds a step, which bears its own number, stays while the next is fetched. */
const BRIEF_WAIT = 250;

/**
 * @param {About} about
 * @returns {View}
 */
export function watchView(about) {
  /** @type {Racer[]} */
  let racers = [];
  /** @type {string[]} */
  let queens = [];
  let [step, isRunning, timer, rememberedAt] = [0, false, 0, 0];
  /** Whether no search can start from the given queens. */
  let isRefused = false;
  /** Counts the moves, so that a page which comes late is not drawn. */
  let turn = 0;
  let race = new AbortController();

  /** @type {[string, string][]} */
  const names = about.strategies.map(({ name }) => [name, name]);
  const size = sizeMenu("watch-size", about.limits.played_size, () => startFrom([]));
  const strategy = menu("strategy", names, () => line(0));
  const rival = menu("rival", [["", "none"], ...names], () => line(0));
  const all = toggle("all", () => line(0));
  const speed = menu(
    "speed",
    SPEEDS.map((steps) => [steps, `${counted(steps, "step")} a second`]),
    () => go(step),
  );

  /** Where the slower racer ends, if that is known. */
  const lastStep = () => Math.max(...racers.map(({ end }) => end?.step ?? about.limits.skipped_steps));

  /** @param {string[]} given */
  function startFrom(given) {
    queens = given;
    line(0);
  }

  /** Lines the racers up anew. @param {number} at */
  function line(at) {
    stop();
    const rules = { n: Number(size.value), queen: queens, all: all.checked };
    const chosen = [strategy, rival].flatMap(({ value }) => about.strategies.filter(({ name }) => name === value));
    racers = chosen.map((one) => new Racer(one, rules, about.limits.steps_a_page, race.signal));
    byId("racers").replaceChildren(...racers.map(({ element }) => element));
    byId("racers").classList.toggle("large", rules.n > 8);
    enable("from-empty", queens.length > 0);
    showTrouble(byId("watch-error"), null);
    isRefused = false;
    go(at);
  }

  function stop() {
    race.abort();
    race = new AbortController();
    clearTimeout(timer);
    isRunning = false;
    turn += 1;
  }

  /** @param {number} to */
  async function go(to) {
    const own = ++turn;
    clearTimeout(timer);
    step = Math.max(0, Math.min(to, lastStep()));
    drawControls();
    timer = setTimeout(() => racers.forEach((racer) => racer.drawNoStep("Working…")), BRIEF_WAIT);
    const outcomes = await Promise.allSettled(racers.map((racer) => racer.stageAt(step)));
    if (own !== turn) return;
    clearTimeout(timer);
    const failed = outcomes.find((outcome) => outcome.status === "rejected");
    const failure = failed ? troubleOf(failed.reason) : null;
    isRefused = failure?.kind === "invalid";
    showTrouble(byId("watch-error"), failure);
    step = Math.min(step, lastStep());
    if (step === about.limits.skipped_steps) {
      const error = `this view stops at step ${grouped(step)}: the command goes on`;
      const options = [strategy.value, ...queens.map((queen) => `--queen ${queen}`), all.checked ? "--all" : ""];
      const command = `queens trace ${size.value} --strategy ${options.join(" ")}`.trim();
      if (!failure) showTrouble(byId("watch-error"), { error, kind: "too_large", command });
    }
    isRunning &&= !failure && step < lastStep();
    outcomes.forEach((outcome, place) => {
      if (outcome.status === "fulfilled") racers[place]?.draw(outcome.value, isRunning);
      else racers[place]?.drawNoStep("There is no step to show, for the reason above.");
    });
    drawControls();
    if (!isRunning) return;
    const stride = Math.ceil(Number(speed.value) / MOST_FRAMES_A_SECOND);
    timer = setTimeout(() => go(step + stride), (1000 * stride) / Number(speed.value));
  }

  function drawControls() {
    byId("run").textContent = isRunning ? "Pause" : "Play";
    enable("run", !isRefused && lastStep() > 0);
    for (const id of ["restart", "back"]) enable(id, !isRefused && step > 0);
    enable("forward", !isRefused && step < lastStep());
    if (!isRunning || performance.now() - rememberedAt >= ADDRESS_INTERVAL) save();
  }

  function save() {
    rememberedAt = performance.now();
    const choices = { strategy: strategy.value, rival: rival.value, all: all.checked, speed: speed.value };
    remember("watch", { n: size.value, queens, ...choices, step });
  }

  /** @param {number} to */
  function pauseAt(to) {
    isRunning = false;
    go(to);
  }

  onClick("restart", () => pauseAt(0));
  onClick("back", () => pauseAt(step - 1));
  onClick("forward", () => pauseAt(step + 1));
  onClick("run", () => {
    if (isRunning) return pauseAt(step);
    isRunning = true;
    go(step < lastStep() ? step + 1 : 0);
  });
  onClick("from-empty", () => startFrom([]));
  onClick("from-play", () => {
    const played = remembered("play");
    size.value = choiceIn(played, "n", "8", size);
    startFrom([...listIn(played, "given"), ...listIn(played, "queens")]);
  });

  return {
    enter(address) {
      size.value = choiceIn(address, "n", "4", size);
      strategy.value = choiceIn(address, "strategy", "rows", strategy);
      rival.value = choiceIn(address, "rival", "", rival);
      speed.value = choiceIn(address, "speed", "2", speed);
      all.checked = address.get("all") === "true";
      queens = listIn(address, "queens");
      line(numberIn(address, "step", 0, about.limits.skipped_steps));
    },
    leave() {
      stop();
      save();
    },
  };
}
