// What the library answers. The manual describes each route.

export type Columns = number[];

export interface Trouble {
  error: string;
  kind: string;
  command?: string;
  /** An expression before, at and after its mistake. */
  place?: [string, string, string];
}

export interface Strategy {
  name: string;
  summary: string;
  pseudocode: string[];
}

export interface About {
  strategies: Strategy[];
  fields: { name: string; type: string; meaning: string }[];
  limits: {
    played_size: number;
    explored_size: number;
    boards_a_page: number;
    steps_a_page: number;
    skipped_steps: number;
  };
}

export interface Image {
  symmetry: string;
  board: Columns;
  is_same: boolean;
}

export interface Class {
  fields: { solution: Columns; canonical: Columns } & Record<string, Columns | boolean | number | string>;
  members: Image[];
  images: Image[];
}

export interface Position {
  queens: string[];
  attacked: string[];
  attacks: { queens: [string, string]; words: string }[];
  lost_rows: number[];
  solution: Class | null;
}

export interface Stage {
  queens: string[];
  shaded: number[];
}

export interface Step extends Stage {
  step: number;
  kind: string;
  square?: string;
  attacker?: string;
  failed_row?: number | null;
  words: string;
  pseudocode_line: number;
  tally: Record<string, number>;
}

export interface SizeCounts {
  n: number;
  total: number;
  fundamental: number;
}

export interface Tile {
  solution: Columns;
  orbit_size: number;
}

export interface Answers {
  about: About;
  position: Position;
  class: Class;
  classes: { classes: Columns[]; invalid: number };
  puzzle: { queens: string[] };
  hint: { action: "place" | "remove" | null; square: string | null; words: string };
  steps: { start: Stage; steps: Step[]; end: { step: number; words: string } | null };
  selection: { mistake: Trouble | null; command: string | null; note: string | null };
  groups: { keys: string[]; groups: { values: string[]; total: number; where: string }[] };
  count: { total: number; fundamental?: number };
  heatmap: { counts: number[][] };
  boards: { boards: Tile[]; has_more: boolean };
  sample: { boards: Tile[]; method: "exact" | "walk" | null };
  sizes: { sizes: SizeCounts[]; left_out: Omit<Trouble, "kind">[] };
}

export type Query = Record<string, string | number | boolean | string[]>;

export type OnWait = (isQueuing: boolean) => unknown;

/** Takes a question such as `count?n=8` to the library, and fails if no reply comes. */
export type Send = (
  question: string,
  signal: AbortSignal | null,
  onWait: OnWait | null,
) => Promise<{ isAnswer: boolean; fileName: string; bytes: ArrayBuffer }>;

/** What is chosen by clicks in the panels of Explore. */
export interface Choices {
  queen: string[];
  block: string[];
  /** The condition of the histogram's bar that is selected. */
  bar: string;
  /** "listed", "random", or else whichever suits the size. */
  order: string;
  page: number;
}

export type Selection = { n: number; define: string[]; where: string[]; queen: string[]; block: string[] };

/** The whole question of Explore. */
export interface Inquiry extends Choices {
  selection: Selection;
  /** The same without the bar. */
  unbarred: Selection;
  by: string;
  fundamental: boolean;
}

export interface View {
  /** Draws the state that the address holds. */
  enter(address: URLSearchParams): void;
  /** Stops all its work. */
  leave(): void;
}
