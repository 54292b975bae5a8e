// What the server answers. The manual describes each route.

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

export interface Answers {
  about: About;
  position: Position;
  class: Class;
  hint: { square: string | null; words: string };
  steps: { start: Stage; steps: Step[]; end: { step: number; words: string } | null };
  selection: { mistake: Trouble | null; command: string | null };
  count: { total: number; fundamental?: number };
  heatmap: { counts: number[][] };
  boards: { boards: { solution: Columns; orbit_size: number }[]; has_more: boolean };
  sizes: { sizes: SizeCounts[]; stopped_at: number | null };
}

export type Query = Record<string, string | number | boolean | string[]>;

export interface View {
  /** Draws the state that the address holds. */
  enter(address: URLSearchParams): void;
  /** Stops all its work. */
  leave(): void;
}
