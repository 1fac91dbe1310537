import "./styles/base.css";
import "./styles/screens.css";
import "./styles/table.css";

import { type JSX, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { storage } from "./engine/client.js";
import { type Route, useRoute } from "./routes.js";
import { Duel } from "./screens/Duel.js";
import { Home } from "./screens/Home.js";
import { Open } from "./screens/Open.js";
import { Play } from "./screens/Play.js";
import { Practise } from "./screens/Practise.js";
import { RealTable } from "./screens/RealTable.js";
import { Review } from "./screens/Review.js";
import { TableSetup } from "./screens/TableSetup.js";

const TABS = [
  ["", "Play"],
  ["review", "Review"],
  ["practise", "Practise"],
  ["table", "Real table"],
  ["duel", "Which wins?"],
] as const;

function Screen({ screen, id, query }: Route): JSX.Element {
  const source = query.get("of");
  if (screen === "play" && id) return <Play id={id} />;
  if (screen === "review")
    return source === null ? <Open /> : <Review link={source} back={query.get("back")} />;
  if (screen === "practise") return <Practise />;
  if (screen === "table") return id ? <RealTable id={id} /> : <TableSetup />;
  return screen === "duel" ? <Duel /> : <Home />;
}

function App(): JSX.Element {
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  const [isFailing, setFailing] = useState(false);
  const key = [route.screen, route.id, route.query].join();
  useEffect(
    () => storage.addEventListener("failing", (it) => setFailing((it as CustomEvent<boolean>).detail)),
    [],
  );
  useEffect(() => {
    // A new screen is read from its top, by eye and by ear.
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [key]);
  return (
    <>
      <nav class={route.id ? "tabs away" : "tabs"} aria-label="Boneyard">
        {TABS.map(([screen, words]) => (
          <a
            key={screen}
            href={`#/${screen}`}
            aria-current={screen === route.screen.replace("play", "") && "page"}
          >
            {words}
          </a>
        ))}
      </nav>
      <main ref={main} tabIndex={-1}>
        {isFailing && (
          <p class="warning" role="alert">
            This browser's storage is full or refused. You can play on, but export your games from the first
            screen before you close this tab.
          </p>
        )}
        <Screen key={key} {...route} />
      </main>
    </>
  );
}

render(<App />, document.getElementById("app") ?? document.body);
