import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Hint, Scene } from "../engine/shapes.js";
import type { Task } from "../hooks.js";
import { Waiting } from "./Waiting.js";
import { HintWords } from "./Words.js";

export function HintCard({ hint, scene }: { hint: Task<Hint>; scene: Scene }): JSX.Element {
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    // Once the hint has gone, the table is back where it was.
    const top = scrollY;
    return () => scrollTo({ top });
  }, []);
  useEffect(() => {
    card.current?.querySelector("p")?.scrollIntoView({ block: "nearest" });
  }, [hint.value]);
  return (
    <section class="card" aria-label="The coach" aria-live="polite" ref={card}>
      {hint.value ? (
        <HintWords hint={hint.value} scene={scene} />
      ) : (
        <Waiting on={hint} words="The coach is thinking…" />
      )}
    </section>
  );
}
