import { useErrorBoundary } from "preact/hooks";
import { SignIn } from "./access/SignIn";
import { SwitchToken } from "./access/SwitchToken";
import { locked, proposed } from "./api/access";
import { Library } from "./library/Library";
import { DropTarget } from "./library/Uploads";
import { MemoryPage } from "./memory/MemoryPage";
import { ComparePage } from "./profile/ComparePage";
import { ProfilePage } from "./profile/ProfilePage";
import { Progress } from "./progress/Progress";
import { Reader } from "./reader/Reader";
import { ReadyPage } from "./review/ReadyPage";
import { ReviewPage, RoundPage } from "./review/ReviewPage";
import { route } from "./route";
import { Notices } from "./ui/Notices";
import { Failure } from "./ui/states";

export function App() {
  const [fault] = useErrorBoundary();
  if (proposed.value) return <SwitchToken token={proposed.value} />;
  if (locked.value) return <SignIn />;
  if (fault) return <Failure error={fault} retry={() => location.reload()} />;
  const here = route.value;
  return (
    <>
      {here.name === "library" && <Library query={here.query} />}
      {here.name === "memory" && <MemoryPage query={here.query} record={here.record} />}
      {here.name === "profile" && <ProfilePage here={here} />}
      {here.name === "compare" && <ComparePage here={here} />}
      {here.name === "progress" && <Progress />}
      {here.name === "review" && <ReviewPage here={here} />}
      {here.name === "round" && <RoundPage here={here} />}
      {here.name === "ready" && <ReadyPage here={here} />}
      {here.name === "read" && <Reader key={here.documentId} documentId={here.documentId} />}
      <DropTarget />
      <Notices />
    </>
  );
}
