import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  root: "site",
  // Relative paths let the site live in any folder of any server.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      // A new version waits until the old one's tabs are closed, so that no page mixes the two.
      injectRegister: "script-defer",
      // The engine's worker caches each network when it is first needed.
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg}"],
        maximumFileSizeToCacheInBytes: 8e6,
        clientsClaim: true,
      },
      includeManifestIcons: false,
      manifest: {
        name: "Boneyard dominoes",
        short_name: "Boneyard",
        description: "Play dominoes against a strong computer, with an honest coach",
        display: "standalone",
        theme_color: "#14523a",
        background_color: "#f7f4ed",
        icons: [{ src: "icon.png", sizes: "512x512", type: "image/png", purpose: "any maskable" }],
      },
    }),
  ],
});
