# What the tutor has told the robot to do, for an arm's node.
string PICK=pick
string BRING=bring
string PUT=put
string MOVE=move
string PUSH=push
string TOUCH=touch
string STOP=stop        # Halt at once. No other field is filled in.
std_msgs/Header header  # The image's stamp, and the frame of the positions: target_frame, or else the image's.
string verb
Match match             # The object to act on.
string destination      # As it was said, such as "into the bowl" or "to me". Empty for none.
Match[<=1] landmark     # The object that the destination names, if it names one.
