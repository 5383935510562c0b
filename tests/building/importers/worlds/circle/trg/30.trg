#3000
Mist~
2 b 10
~
%echo% The mist thickens.
~
#3001
Greeting~
0 g 100
~
if %actor.is_pc%
  wait 1 sec
  say no crossings today, %actor.name%.
  if %actor.level% > 10
    say Unless it is you.
  end
end
~
#3002
The mist~
0 d 100
mist fog~
say It came down on market day and never lifted.
~
#3003
A gift~
0 d 100
please~
say Take this, then.
%load% obj 3012 %actor%
~
$~
