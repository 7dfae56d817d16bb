import { createRoot } from "react-dom/client";
import styled from "styled-components";
import "./tailwind.css";
import "./main.scss";
import classes from "./plan.module.css";

const Title = styled.h1`
  margin-left: 9px;
`;

function App() {
  return (
    <main>
      <Title>Plans</Title>
      <p className="ml-4 w-1/2 md:pl-2">Utility</p>
      <p className="own">Own</p>
      <p className={classes.priceTag}>Module</p>
      <div className="plan">
        <p className="plan__name">Nested</p>
        <p className="plan__badge">Mixin</p>
      </div>
    </main>
  );
}

createRoot(document.getElementById("root")).render(<App />);
