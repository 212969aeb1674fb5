// Page object for the studio.
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { readDownload } from "./downloads.js";

export class StudioPage {
  constructor(page) {
    this.page = page;
    this.preview = page.frameLocator(".preview-viewport iframe");
    this.alert = page.getByRole("alert");
  }

  async openUrl(url = "#/studio") {
    await this.page.goto(url);
    await expect(this.page.locator(".tab > *").first()).toBeVisible();
    return this;
  }

  getField = (label) => this.page.locator(".studio").getByLabel(label, { exact: true });
  getButton = (name) => this.page.getByRole("button", { name, exact: true });
  /** Locates the validation message of the field with `label`. */
  getFieldError = (label) =>
    this.page.locator(".field", { has: this.page.getByLabel(label, { exact: true }) }).locator(".error");

  async selectTab(name) {
    const link = this.page.getByRole("navigation", { name: "Studio" }).getByRole("link", { name });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "true");
  }

  async fillFields(values) {
    for (const [label, value] of Object.entries(values)) await this.getField(label).fill(value);
  }

  /** Returns the zip, and its files by path. */
  async downloadSite() {
    const zip = await readDownload(this.page.locator("[data-choice=download]"));
    const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, Buffer.from(bytes)]);
    return { zip, files: Object.fromEntries(files) };
  }

  async downloadSettings() {
    await this.selectTab("Publish");
    return JSON.parse(await readDownload(this.getButton("Save site.json alone")));
  }

  /** Waits for the result, since an import is asynchronous and a download before it exports the earlier draft. */
  async importFile(name, content) {
    await this.selectTab("Publish");
    await this.page.getByLabel("Open its zip").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
    await expect(this.page.getByText(new RegExp(`^${RegExp.escape(name)} (is open|was not opened)`))).toBeVisible();
  }
}
