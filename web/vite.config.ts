import { cpSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const OUT = "../services/gateway/buddy_gateway/web";

/** pdf.js fetches these as a document needs them: Chinese encodings, fonts, image decoders. */
const pdfData: Plugin = {
  name: "pdf-data",
  closeBundle() {
    for (const folder of ["cmaps", "iccs", "standard_fonts", "wasm"]) {
      cpSync(`node_modules/pdfjs-dist/${folder}`, `${OUT}/pdfjs/${folder}`, { recursive: true });
    }
  },
};

export default defineConfig({
  base: "/app/",
  plugins: [pdfData],
  logLevel: "warn",
  build: {
    outDir: OUT,
    emptyOutDir: true,
    license: { fileName: "licences.txt" },
    // The Content-Security-Policy allows no data: address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
  },
});
