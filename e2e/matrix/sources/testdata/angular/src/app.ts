import { PortalModule } from "@angular/cdk/portal";
import { Component } from "@angular/core";
import { MatSlideToggle } from "@angular/material/slide-toggle";
import { Card } from "./card";

@Component({
  selector: "app-root",
  imports: [Card, MatSlideToggle, PortalModule],
  templateUrl: "./app.html",
  styleUrl: "./row.css",
})
export class App {
  plans = [
    { name: "Free", price: "$0" },
    { name: "Pro", price: "$49" },
    { name: "Team", price: "$99" },
  ];
  perks = ["Fast", "Safe", "Kind"];
  tone = "calm";
  status = "All systems go";
}
